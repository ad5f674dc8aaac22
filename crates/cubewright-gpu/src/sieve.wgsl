// One step of the search: each node on top of one stack puts on the other those of its children that
// are within the bound. The stacks take turns, so the search is depth first, a whole level at a time.
//
// A workgroup takes a node for each thread, in three stages in which all threads do like work:
//  1. Each works out its node's six views, and lists its children in the pool.
//  2. Each takes children from the pool until there are none, and makes one lookup each time round.
//  3. Each writes out its node's children that passed, as its own cube with a move still to be made.
//
// View `3 · end + axis` is of the cube at end 0, and of its inverse at end 1. The slack is the moves
// left, less the table's base. An entry over the slack rules a child out, and one that equals it
// closes its axis at the other end.

struct Node {
    // The cube before the last move of the path. Word `y` has the twists in its low half, and then
    // the entry of each view, and `UNCHECKED`.
    cube: vec4u,
    // Three words of moves, the last lowest, in six bits each: `1 + 18 · end + turn`. Then the root's
    // number in 17 bits, and in 5 bits each, the moves left and what came last at each end.
    path: vec4u,
}

struct Tally {
    nodes: atomic<u32>,
    lookups: atomic<u32>,
}

struct State {
    base: u32,
    // How many nodes a stack holds, and the most that one step takes.
    capacity: u32,
    most: u32,
    steps: u32,
    heights: array<atomic<u32>, 2>,
    popped: atomic<u32>,
    handed: atomic<u32>,
    // Where this step's nodes start, and how many they are.
    first: u32,
    count: u32,
    tallies: array<Tally>,
}

struct Index {
    // Each turn along each axis, and beside it its inverse.
    effects: array<vec4u, EFFECTS>,
    follow: array<u32, 32>,
    flips: array<u32, 1536>,
    corners: array<u32, 279936>,
    edges: array<u32, 331776>,
}

@group(0) @binding(0) var<storage, read> index: Index;
@group(0) @binding(1) var<storage, read_write> state: State;
@group(0) @binding(2) var<storage, read_write> stacks: array<Node>;
// The paths of the nodes that the processor must finish.
@group(0) @binding(3) var<storage, read_write> survivors: array<vec4u>;

const TURNS = 18u;
const EFFECTS = 6u * (TURNS + 1u);
const AXIS = 63u;

// The effects, and then each node's views, at `2 · axis + end`. So bit 0 of a place gives the inverse.
var<workgroup> arena: array<vec4u, EFFECTS + 6u * THREADS>;
// A child, until it is looked up:
//   0..3, 4..7, 8..11  the axes to look along: at its own end if likely to fail, at the other, and the rest
//   3                  the end that it turns
//   11..17             the views whose axes are closed
//   17..22, 22..25     its turn, and its slack
//   25..32             its parent
// Afterwards, the entries that were read.
var<workgroup> pool: array<u32, TURNS * THREADS>;
// For each node, a bit for each turn whose child passed, and from bit 19 its number of lookups.
var<workgroup> verdicts: array<atomic<u32>, THREADS>;
var<workgroup> listed: atomic<u32>;
var<workgroup> taken: atomic<u32>;
var<workgroup> passed: atomic<u32>;
var<workgroup> shared_word: u32;

// Pops the next step's nodes. It leaves room for twice the children that they could have, so that a
// stack that fills up takes smaller steps, and none overflows.
@compute @workgroup_size(1)
fn plan() {
    let source = state.steps % 2u;
    let height = atomicLoad(&state.heights[source]);
    let room = state.capacity - atomicLoad(&state.heights[1u - source]);
    state.count = min(min(height, state.most), room / (2u * TURNS));
    state.first = source * state.capacity + height - state.count;
    atomicStore(&state.heights[source], height - state.count);
    state.steps += 1u;
}

// The axes about which none of these turns is.
fn closed_by(turns: u32) -> u32 {
    return u32((turns & AXIS) == 0u) | (u32((turns & (AXIS << 6u)) == 0u) << 1u)
        | (u32((turns & (AXIS << 12u)) == 0u) << 2u);
}

fn turns_about(axes: u32) -> u32 {
    return ((axes & 1u) | ((axes & 2u) << 5u) | ((axes & 4u) << 10u)) * AXIS;
}

// Which of the first three entries are at least `least`, and not 0.
fn at_least(entries: u32, least: u32) -> u32 {
    let floor = max(least, 1u);
    return u32((entries & 3u) >= floor) | (u32(((entries >> 2u) & 3u) >= floor) << 1u)
        | (u32(((entries >> 4u) & 3u) >= floor) << 2u);
}

// The entry of the product of two cubes in the arena.
fn entry_of(a: u32, b: u32) -> u32 {
    let key = keys(arena[a], arena[b], arena[a ^ 1u], arena[b ^ 1u]);
    let corners = index.corners[key.x];
    let symmetry = corners & 15u;
    let flips = index.flips[96u * symmetry + (key.z & 31u)] ^ index.flips[96u * symmetry + 32u + (key.z >> 5u)];
    let edges = index.edges[16u * key.y + symmetry] ^ flips;
    let words = load((corners >> 4u) + (edges >> 11u), (edges >> 6u) & 31u);
    let bits = select(words.xz, words.yw, (edges & 32u) != 0u) >> vec2u(edges & 31u);
    return (bits.x & 1u) | ((bits.y & 1u) << 1u);
}

// Stage 2.
fn look_up_children(thread: u32) {
    let count = atomicLoad(&listed);
    var place = thread;
    var child = pool[place];
    var entries = 0u;
    var verdict = 0u;
    while place < count {
        let next = firstTrailingBit(child & 0x777u);
        let axis = next & 3u;
        let is_own = (next & 4u) == 0u;
        let end = ((child >> 3u) & 1u) ^ u32(!is_own);
        let turn = (child >> 17u) & 31u;
        let own = EFFECTS + 6u * (child >> 25u) + 2u * axis + end;
        let effect = 6u * turn + 2u * axis;
        let entry = entry_of(select(effect + 1u, own, is_own), select(own, effect, is_own));

        let view = 3u * end + axis;
        let slack = (child >> 22u) & 7u;
        child = (child ^ (1u << next)) | (u32(entry == slack && entry > 0u) << (11u + view));
        entries |= entry << (2u * view);
        verdict += 1u << 19u;
        let is_alive = entry <= slack && (~child & (7u << 11u)) != 0u && (~child & (7u << 14u)) != 0u;
        if !is_alive || (child & 0x777u) == 0u {
            pool[place] = entries;
            atomicAdd(&verdicts[child >> 25u], verdict | (u32(is_alive) << turn));
            place = atomicAdd(&taken, 1u);
            child = pool[min(place, TURNS * THREADS - 1u)];
            entries = 0u;
            verdict = 0u;
        }
    }
}

@compute @workgroup_size(THREADS)
fn expand(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    if thread == 0u {
        shared_word = state.count;
        atomicStore(&listed, 0u);
        atomicStore(&taken, THREADS);
        atomicStore(&passed, 0u);
    }
    let count = workgroupUniformLoad(&shared_word);
    if group.x * THREADS >= count {
        return;
    }
    for (var k = thread; k < EFFECTS; k += THREADS) {
        arena[k] = index.effects[k];
    }
    atomicStore(&verdicts[thread], 0u);

    let number = group.x * THREADS + thread;
    let node = stacks[state.first + min(number, count - 1u)];
    let path = node.path;
    let left = (path.w >> 17u) & 31u;
    let is_checked = (node.cube.y & UNCHECKED) == 0u;
    let entries = (node.cube.y >> 16u) & 0xfffu;

    // A turn at end 1 goes before the cube, inverted. A root's digit, 0, gives no turn.
    let digit = path.x & 63u;
    let is_before = digit > TURNS;
    let effect = index.effects[select(6u * ((digit + TURNS) % (TURNS + 1u)), 6u * (digit - TURNS - 1u) + 1u, is_before)];
    let before = vec4u(node.cube.x, (node.cube.y & 0x3333u) | ((node.cube.y & 0xccccu) << 14u), node.cube.zw);
    let cube = compose(select(before, effect, is_before), select(effect, before, is_before));
    let second = compose(compose(THIRD_BACK, cube), THIRD);
    let third = compose(compose(THIRD, cube), THIRD_BACK);
    let views = EFFECTS + 6u * thread;
    arena[views] = cube;
    arena[views + 1u] = inverted(cube);
    arena[views + 2u] = second;
    arena[views + 3u] = inverted(second);
    arena[views + 4u] = third;
    arena[views + 5u] = inverted(third);

    // The search goes on at the end with fewer choices. A root is its own child, by no turn.
    let choices = vec2u(index.follow[(path.w >> 22u) & 31u], index.follow[path.w >> 27u]);
    let own_slack = max(left, state.base) - state.base;
    let open = choices & ~vec2u(turns_about(at_least(entries >> 6u, own_slack)), turns_about(at_least(entries, own_slack)));
    let end = u32(is_checked && countOneBits(open.y) < countOneBits(open.x));
    var turns = select(1u << TURNS, open[end], is_checked);
    if number >= count {
        turns = 0u;
    } else if is_checked && (own_slack == 0u || (path.z >> 26u) != 0u) {
        turns = 0u;
        let place = atomicAdd(&state.handed, 1u);
        if place < arrayLength(&survivors) {
            survivors[place] = path;
        }
    }
    let slack = min(own_slack - u32(is_checked), 4u);
    let others = entries >> (6u - 6u * end);
    let high = at_least(entries >> (6u * end), slack + 1u);
    // Of the other end's views, the one along the turn's axis keeps its entry.
    let tight = at_least(others, slack);
    let siblings = high | ((high ^ 7u) << 8u) | (end << 3u) | (closed_by(choices[1u - end]) << (11u + 3u * end))
        | (slack << 22u) | (thread << 25u);
    let first = atomicAdd(&listed, countOneBits(turns));
    var place = first;
    for (var rest = turns; rest != 0u; rest &= rest - 1u) {
        let turn = firstTrailingBit(rest);
        let axis = (1u << (turn / 6u)) & 7u;
        let closed = closed_by(select(choices.x, index.follow[turn], is_checked)) | (tight & axis);
        pool[place] = siblings | ((axis ^ 7u) << 4u) | (closed << (14u - 3u * end)) | (turn << 17u);
        place++;
    }
    workgroupBarrier();

    look_up_children(thread);
    workgroupBarrier();

    let verdict = atomicLoad(&verdicts[thread]);
    let alive = verdict & 0x7ffffu;
    let offset = atomicAdd(&passed, countOneBits(alive));
    if turns != 0u {
        let root = path.w & 0x1ffffu;
        atomicAdd(&state.tallies[root].nodes, countOneBits(alive));
        atomicAdd(&state.tallies[root].lookups, verdict >> 19u);
    }
    workgroupBarrier();
    if thread == 0u {
        let stack = state.steps % 2u;
        shared_word = stack * state.capacity + atomicAdd(&state.heights[stack], atomicLoad(&passed));
        atomicAdd(&state.popped, min(count - group.x * THREADS, THREADS));
    }
    place = workgroupUniformLoad(&shared_word) + offset;
    for (var rest = alive; rest != 0u; rest &= rest - 1u) {
        let turn = firstTrailingBit(rest);
        var known = pool[first + countOneBits(turns & ((1u << turn) - 1u))];
        var longer = path;
        if is_checked {
            known |= entries & (3u << (6u - 6u * end + turn / 6u * 2u));
            // In qtm, two equal quarter turns have the successors of their half turn.
            let shift = 22u + 5u * end;
            let last = (path.w >> shift) & 31u;
            let marks = (path.w ^ ((last ^ (turn + u32(last == turn))) << shift)) - (1u << 17u);
            longer = vec4u((path.xyz << vec3u(6u)) | vec3u(1u + TURNS * end + turn, path.xy >> vec2u(26u)), marks);
        }
        stacks[place] = Node(vec4u(cube.x, ((cube.y | (cube.y >> 14u)) & 0xffffu) | (known << 16u), cube.zw), longer);
        place++;
    }
}
