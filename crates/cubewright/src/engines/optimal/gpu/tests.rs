//! The real shaders against the processor. With no adapter at all, not even a software one, they
//! test nothing; `.ci/run` sees to it that there is one.

use std::collections::BTreeSet;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{LazyLock, Mutex};
use std::time::Duration;

use super::*;
use crate::cube::{Alg, Metric, Pieces, Random, Size, State};
use crate::engines::optimal::tiers::TIERS;
use crate::engines::optimal::{Query, Share, solve};
use crate::engines::{Effort, Race, Terms, cubies};
use crate::error::ErrorKind;
use crate::tables::Cache;
use crate::work::{Progress, Work};

const T_PERM_AND_MORE: &str = "R U R' U' R' F R2 U' R' U' R U R' F' D2 L2 B";

/// Each name gets engines of its own, from tables that are built once for all.
fn resources(name: &str, device: Device) -> Resources {
    static FOLDER: LazyLock<tempfile::TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());
    let own = FOLDER.path().join(name);
    std::fs::create_dir_all(&own).unwrap();
    Resources {
        cache: Cache::at(own.join("..")),
        memory: Some(50 << 20),
        device,
        ..Default::default()
    }
}

fn race(metric: Metric, work: &Work) -> Race<'_> {
    let effort = Effort { max_length: None, enough: 0, time: Duration::MAX, is_default: false };
    Race::new(metric, effort, Terms::default(), work)
}

fn moves(text: &str) -> Alg {
    Alg::parse(text, Size::THREE).unwrap()
}

/// The nodes under each prefix, and the solutions, of one length.
fn search(
    scramble: &Alg,
    length: usize,
    metric: Metric,
    resources: &Resources,
) -> (Vec<u32>, BTreeSet<String>) {
    let engine = Optimal::load(resources, metric).unwrap();
    let mut search = OptimalSearch::new(&engine, cubies::effect(scramble), Share::default());
    let (solutions, mut cost) = (Mutex::new(BTreeSet::new()), Cost::new(resources));
    let found = |solution: Alg| {
        locked(&solutions).insert(solution.in_order().to_string());
        true
    };
    let gpu = GpuSearch::chosen(&engine, resources).unwrap();
    let run = |iteration: &Iteration<'_>| match &gpu {
        Some(gpu) => gpu.search(iteration, &mut cost, resources),
        None => Ok(iteration.on_cpu(&engine.shallow.small)),
    };
    assert_eq!(search.at((length, 2), &race(metric, &resources.work), &found, run), Ok(true));
    assert_eq!(cost.lookups > 0, gpu.is_some());
    search.prefixes.sort_by_key(|&(_, prefix)| prefix);
    (search.prefixes.iter().map(|prefix| prefix.0).collect(), solutions.into_inner().unwrap())
}

/// Changes the first GPU for one name's resources, for as long as the result is kept.
fn alter(resources: &Resources, change: impl FnOnce(&mut DeviceTables)) -> Arc<GpuSearch> {
    let insisting = Resources { device: Device::Gpu(0), ..resources.clone() };
    let engine = Optimal::load(resources, Metric::Htm).unwrap();
    let gpu = GpuSearch::chosen(&engine, &insisting).unwrap().unwrap();
    change(&mut locked(&gpu.rounds.tables));
    gpu
}

/// The length of a shortest solution, what was proved, and where.
fn prove(scramble: &str, resources: &Resources) -> (Result<bool>, usize, usize, Device) {
    let pieces = &Pieces::of(&State::from_scramble(&moves(scramble)));
    let (race, cost) = (race(Metric::Htm, &resources.work), &Mutex::new(Cost::new(resources)));
    let ended =
        solve(&Query { pieces, share: Share::default(), cost, each: None }, &race, resources);
    (ended, race.to_beat(), race.floor(), locked(cost).device)
}

#[test]
fn it_meets_the_nodes_and_the_solutions_that_the_processor_does() {
    let Some(_) = GPUS.first() else { return };
    let (cpu, gpu) = (resources("cpu", Device::Cpu), resources("pages", Device::Gpu(0)));
    let _altered = alter(&gpu, |tables| tables.gpu.limit_buffers(16 << 20));
    let mut random = Random::new(23, 0);
    let mut cases = vec![
        (moves("R U R' U' R' F R2 U' R' U' R U R' F'"), 13, Metric::Htm),
        (moves("U2 D2 R2 L2 F2 B2 R U"), 10, Metric::Htm),
        (moves("R L U2 R' L' F2 B D' U2 F"), 15, Metric::Qtm),
    ];
    for (metric, length) in [(Metric::Htm, 14), (Metric::Qtm, 16), (Metric::Qtm, 17)] {
        let mut longer = (8..).map(|count| random.block_turns(Size::THREE, count % 16).merged());
        cases.push((longer.find(|alg| alg.length(metric) == length).unwrap(), length, metric));
    }
    for (scramble, length, metric) in cases {
        let expected = search(&scramble, length, metric, &cpu);
        assert!(!expected.1.is_empty(), "{scramble}");
        assert_eq!(search(&scramble, length, metric, &gpu), expected, "{scramble}");
    }
}

#[test]
fn it_builds_the_table_that_the_processor_does() {
    let Some(adapter) = GPUS.first() else { return };
    let (resources, mut gpu) = (resources("cpu", Device::Cpu), adapter.open().unwrap());
    let engine = Optimal::load(&resources, Metric::Htm).unwrap();
    gpu.limit_buffers(30 << 20);
    let (small, table) = (&engine.shallow.small, Table::new(&gpu, TIERS[0].bytes()).unwrap());
    tables::build(&table, &TIERS[0], &small.coordinates, &engine.rules, &resources).unwrap();
    assert!(table.words().unwrap() == bytemuck::cast_slice::<_, u32>(&small.entries));
}

#[test]
fn a_stack_that_is_too_small_loses_nothing() {
    let Some(_) = GPUS.first() else { return };
    let (cpu, gpu) = (resources("cpu", Device::Cpu), resources("cramped", Device::Gpu(0)));
    // Room for 128 nodes a stack: too few for the roots, and for the nodes under some single ones.
    let _altered = alter(&gpu, |tables| tables.most_stack = 128 * 64);
    let scramble = moves("R U2 F' L D B2 R' U F D2 L' B");
    assert_eq!(search(&scramble, 12, Metric::Htm, &gpu), search(&scramble, 12, Metric::Htm, &cpu));
}

#[test]
fn a_device_that_fails_proves_nothing() {
    let Some(_) = GPUS.first() else { return };
    let (_, shortest, ..) = prove(T_PERM_AND_MORE, &resources("cpu", Device::Cpu));
    type Fault = fn(&mut DeviceTables);
    let faults: [(&str, Fault); 2] = [
        ("lost", |tables| tables.gpu.lose()),
        ("memory", |tables| (tables.loaded = None, tables.gpu.limit_buffers(1 << 19)).1),
    ];
    for (cause, fault) in faults {
        let insisting = resources(cause, Device::Gpu(0));
        assert_eq!(
            prove(T_PERM_AND_MORE, &insisting),
            (Ok(true), shortest, shortest, Device::Gpu(0))
        );
        let _altered = alter(&insisting, fault);
        let (ended, _, floor, _) = prove(T_PERM_AND_MORE, &insisting);
        let error = ended.unwrap_err();
        assert!(error.kind() == ErrorKind::Io && error.to_string().contains(cause), "{error}");
        assert!(floor < shortest);

        // `auto` would never take a software adapter by itself.
        let (mut auto, notices) =
            (resources(cause, Device::Auto(0)), Arc::new(Mutex::new(String::new())));
        let _pays = auto.cache.shared("gpu-0-pays".into(), &auto.work, || Ok(true)).unwrap();
        let engine = Optimal::load(&auto, Metric::Htm).unwrap();
        engine.spent_in_all.store(u64::MAX / 2, Relaxed);
        let heard = notices.clone();
        auto.work.listener = Some(Arc::new(move |news| {
            if let Progress::Notice(text) = news {
                locked(&heard).push_str(text);
            }
        }));
        assert_eq!(prove(T_PERM_AND_MORE, &auto), (Ok(true), shortest, shortest, Device::Cpu));
        let notices = locked(&notices);
        assert!(
            notices.contains(cause) && notices.ends_with("going on with the processor"),
            "{notices}"
        );
    }
}

#[test]
fn a_table_that_is_misread_is_found_out() {
    let Some(adapter) = GPUS.first() else { return };
    let (resources, gpu) = (resources("cpu", Device::Cpu), adapter.open().unwrap());
    let engine = Optimal::load(&resources, Metric::Htm).unwrap();
    let (small, rules) = (&engine.shallow.small, &engine.rules);
    let table = Table::new(&gpu, TIERS[0].bytes()).unwrap();
    // Its second half is written over its first.
    let words: &[u32] = bytemuck::cast_slice(&small.entries);
    table.write(0, words);
    table.write(0, &words[words.len() / 2..]);
    let index = numbers::TierIndex::new(&small.coordinates);
    let mut sieve = Sieve::new(table, small.base, &numbers::rules(rules), &index, 1 << 20).unwrap();
    assert!(matches!(tables::check(&mut sieve, small.base, rules), Err(Failure::Broken(_))));
}

#[test]
fn a_cube_that_is_cancelled_leaves_the_others_in_its_round_whole() {
    let Some(_) = GPUS.first() else { return };
    let (_, shortest, ..) = prove(T_PERM_AND_MORE, &resources("cpu", Device::Cpu));
    let mut hard = resources("shared", Device::Gpu(0));
    let _shared = alter(&hard, |_| ());
    let cancel = hard.work.cancel.clone();
    let random = Random::new(1, 0).block_turns(Size::THREE, 60).to_string();
    let (sender, has_begun) = std::sync::mpsc::channel();
    hard.work.listener = Some(Arc::new(move |news| {
        if let Progress::Bound { length: 15 } = news {
            sender.send(()).unwrap();
        }
    }));
    std::thread::scope(|scope| {
        let stopped = scope.spawn(|| prove(&random, &hard));
        has_begun.recv().unwrap();
        let easy = [(); 3]
            .map(|()| scope.spawn(|| prove(T_PERM_AND_MORE, &resources("shared", Device::Gpu(0)))));
        std::thread::sleep(Duration::from_millis(20));
        cancel.cancel();
        for own in easy {
            assert_eq!(own.join().unwrap(), (Ok(true), shortest, shortest, Device::Gpu(0)));
        }
        let (ended, best, floor, _) = stopped.join().unwrap();
        assert!(ended == Ok(false) && floor < best);
    });
}
