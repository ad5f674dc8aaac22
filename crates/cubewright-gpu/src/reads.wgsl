// Each thread reads the table at random places, each of which depends on the last read.

@group(0) @binding(0) var<storage, read_write> sink: u32;

// Multiplying by an odd number and folding the high bits down are both one to one.
fn mixed(word: u32) -> u32 {
    let once = (word ^ (word >> 16u)) * 0x9e3779b1u;
    let twice = (once ^ (once >> 15u)) * 0x85ebca77u;
    return twice ^ (twice >> 13u);
}

@compute @workgroup_size(THREADS)
fn wander(@builtin(global_invocation_id) thread: vec3u) {
    var place = mixed(thread.x + (thread.y << 18u));
    for (var k = 0u; k < READS; k++) {
        place = mixed(place + 1u + dot(load(place % ROWS, place >> 27u), vec4u(1u)));
    }
    // This keeps the compiler from dropping the reads.
    if place == 0u {
        sink = 1u;
    }
}
