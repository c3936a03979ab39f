//! Times Conductor beside its peers. Games and peers are not part of the project, so each benchmark
//! is told where they are. It prints a Markdown table.

mod agreement;
mod check;
mod copy;
mod engine;
mod lune;
mod mirror;
mod net;
mod patterns;
mod peers;
mod scale;
mod schemas;
mod ship;
mod simulate;
mod story;
mod template;
mod timing;
mod world;

use clap::Parser;

#[derive(Parser)]
#[command(about)]
enum Benchmark {
    Agreement(agreement::Agreement),
    Check(check::Check),
    Engine(engine::Engine),
    Net(net::Net),
    NetExports(net::NetExports),
    Mirror(mirror::Mirror),
    Patterns(patterns::Patterns),
    Scale(scale::Scale),
    Schemas(schemas::Schemas),
    Ship(ship::Ship),
    Story(story::Story),
    Template(template::Template),
    Simulate(simulate::Simulate),
    World(world::World),
}

fn main() -> anyhow::Result<()> {
    match Benchmark::parse() {
        Benchmark::Agreement(benchmark) => benchmark.run(),
        Benchmark::Check(benchmark) => benchmark.run(),
        Benchmark::Engine(benchmark) => benchmark.run(),
        Benchmark::Net(benchmark) => benchmark.run(),
        Benchmark::NetExports(benchmark) => benchmark.run(),
        Benchmark::Mirror(benchmark) => benchmark.run(),
        Benchmark::Patterns(benchmark) => benchmark.run(),
        Benchmark::Scale(benchmark) => benchmark.run(),
        Benchmark::Schemas(benchmark) => benchmark.run(),
        Benchmark::Ship(benchmark) => benchmark.run(),
        Benchmark::Story(benchmark) => benchmark.run(),
        Benchmark::Template(benchmark) => benchmark.run(),
        Benchmark::Simulate(benchmark) => benchmark.run(),
        Benchmark::World(benchmark) => benchmark.run(),
    }
}
