//! Times a Sprouts proof against the search that it follows, on one thread and on every core.
//!
//! ```sh
//! cargo bench --bench proofs             # the usual starts, in about six minutes
//! cargo bench --bench proofs -- 20 34    # just these
//! ```

use ralo::combinatorial::sprouts::{Position, Solver};
use ralo::{Control, Result};
use std::time::Instant;

/// A search on several threads differs from run to run, and so does the size of its proof.
const RUNS: usize = 5;

fn main() -> Result<()> {
    let mut starts = Vec::from_iter(std::env::args().filter_map(|text| text.parse().ok()));
    if starts.is_empty() {
        starts.extend((11..=26).chain([28, 29, 34, 35, 40]));
    }
    println!("threads  spots  couples  search (s)  proof (s)  check (s)  ratio  least   most");
    for threads in [1, rayon::current_num_threads()] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
        let pool = pool.build().expect("the threads start");
        for &spots in &starts {
            let runs = (0..RUNS).map(|_| pool.install(|| run(spots)));
            let runs: Vec<_> = runs.collect::<Result<_>>()?;
            let [couples, search, proof, check, ratios] = std::array::from_fn(|column| {
                let mut figures = Vec::from_iter(runs.iter().map(|run| run[column]));
                figures.sort_by(f64::total_cmp);
                figures
            });
            let median = |figures: &[f64]| figures[RUNS / 2];
            println!(
                "{threads:7}  {spots:5}  {:7}  {:10.2}  {:9.2}  {:9.2}  {:5.2}  {:5.2}  {:5.2}",
                median(&couples),
                median(&search),
                median(&proof),
                median(&check),
                median(&ratios),
                ratios[0],
                ratios[RUNS - 1],
            );
        }
    }
    Ok(())
}

/// The couples in a proof; the seconds to search, to prove and to check; and proof over search.
fn run(spots: u32) -> Result<[f64; 5]> {
    let (start, control) = (Position::spots(spots)?, Control::default());
    let mut clock = Instant::now();
    let mut lap = || {
        let last = std::mem::replace(&mut clock, Instant::now());
        last.elapsed().as_secs_f64()
    };
    let mut solver = Solver::new(&control);
    solver.solve(&start)?;
    let search = lap();
    let proof = solver.prove(&start)?;
    let proving = lap();
    proof.verify(&control)?;
    Ok([
        proof.size() as f64,
        search,
        proving,
        lap(),
        proving / search,
    ])
}
