// Breadth-first search on a table, with a workgroup for each row.
//
// Meanwhile a row is two planes of 2,048 bits. The even distances go in the first and the odd ones in
// the second, each as the set of the entries within that distance. All the neighbours of a row by one
// move are in one other row, so the workgroup reads those rows whole and scatters their bits.

struct Progress {
    distance: u32,
    first_class: u32,
    classes: u32,
    rows: u32,
    moves: u32,
    // For each distance and each class, the entries within that distance.
    sizes: array<atomic<u32>>,
}

// For each class and move, `class << 9 | step`.
@group(0) @binding(0) var<storage, read> sources: array<u32>;
// For each step, the 32 + 64 origins of flips, and then `row << 11 | flip` for each row.
@group(0) @binding(1) var<storage, read> steps: array<u32>;
@group(0) @binding(2) var<storage, read_write> progress: Progress;

const ORIGINS = 96u;
// The vectors of a plane.
const PLANE = 16u;
const NO_ROW = 0xffffffffu;

var<workgroup> bits: array<atomic<u32>, 64>;
var<workgroup> size: atomic<u32>;
// For each move: the neighbouring row, where its step starts, and the flips that it adds.
var<workgroup> neighbours: array<vec3u, 18>;
var<workgroup> planes: array<vec4u, 32>;

// Marks the entries that a step takes to the bits of one word of a neighbouring row.
fn scatter(word: u32, number: u32, step: u32, added: u32) {
    if word == 0u {
        return;
    }
    let high = steps[step + 32u + (number ^ (added >> 5u))];
    for (var rest = word; rest != 0u; rest &= rest - 1u) {
        let flip = high ^ steps[step + (firstLeadingBit(rest & (0u - rest)) ^ (added & 31u))];
        atomicOr(&bits[(flip >> 5u) & 63u], 1u << (flip & 31u));
    }
}

fn is_reached(which: u32) -> bool {
    return atomicLoad(&progress.sizes[(progress.distance - 1u) * progress.classes + which]) != 0u;
}

@compute @workgroup_size(64)
fn spread(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let own = progress.first_class + group.y;
    let row = own * progress.rows + group.x;
    let written = progress.distance % 2u * PLANE;
    let known = PLANE - written;
    atomicStore(&bits[thread], 0u);
    atomicStore(&size, 0u);
    if thread < progress.moves {
        let source = sources[own * progress.moves + thread];
        var neighbour = vec3u(NO_ROW);
        if is_reached(source >> 9u) {
            let step = (source & 511u) * (ORIGINS + progress.rows);
            let image = steps[step + ORIGINS + group.x];
            neighbour = vec3u((source >> 9u) * progress.rows + (image >> 11u), step, image & 2047u);
        }
        neighbours[thread] = neighbour;
    }
    workgroupBarrier();

    for (var k = thread; k < progress.moves * PLANE; k += 64u) {
        let neighbour = neighbours[k / PLANE];
        if neighbour.x != NO_ROW {
            let words = load(neighbour.x, known + k % PLANE);
            let first = k % PLANE * 4u;
            scatter(words.x, first, neighbour.y, neighbour.z);
            scatter(words.y, first + 1u, neighbour.y, neighbour.z);
            scatter(words.z, first + 2u, neighbour.y, neighbour.z);
            scatter(words.w, first + 3u, neighbour.y, neighbour.z);
        }
    }
    workgroupBarrier();

    if thread < PLANE {
        let k = 4u * thread;
        var within = vec4u(
            atomicLoad(&bits[k]), atomicLoad(&bits[k + 1u]),
            atomicLoad(&bits[k + 2u]), atomicLoad(&bits[k + 3u]),
        );
        if is_reached(own) {
            within |= load(row, known + thread);
        }
        if any(within != vec4u()) {
            atomicAdd(&size, dot(countOneBits(within), vec4u(1u)));
            // The last distance but two is needed too, so the last is kept as its difference from that.
            let is_last = arrayLength(&progress.sizes) == (progress.distance + 1u) * progress.classes;
            if is_last {
                within ^= load(row, written + thread);
            }
            store(row, written + thread, within);
        }
    }
    workgroupBarrier();
    if thread == 0u && atomicLoad(&size) != 0u {
        atomicAdd(&progress.sizes[progress.distance * progress.classes + own], atomicLoad(&size));
    }
}

// Turns the two planes into entries, after the last distance.
@compute @workgroup_size(32)
fn encode(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let row = (progress.first_class + group.y) * progress.rows + group.x;
    planes[thread] = load(row, thread);
    workgroupBarrier();
    let last = progress.distance % 2u * PLANE;
    let middle = planes[PLANE - last + thread / 2u];
    let low = ~(middle ^ planes[last + thread / 2u]);
    store(row, thread, select(vec4u(low.xy, ~middle.xy), vec4u(low.zw, ~middle.zw), thread % 2u == 1u));
}
