// The 3×3×3 in a vector, with four bits for each place:
//
//   x  the corners
//   y  their twists
//   z  edges 0 to 7
//   w  edges 8 to 11, and from bit 16 a bit for the flip at each place
//
// Every loop over places is written out, so that its shifts are constants.

// The nibble of `word` that nibble `place` of `places` names, moved to that place.
fn gathered(word: u32, places: u32, place: u32) -> u32 {
    return ((word >> ((places >> (4u * place) << 2u) & 28u)) & 15u) << (4u * place);
}

fn gather_seven(word: u32, places: u32) -> u32 {
    return gathered(word, places, 0u) | gathered(word, places, 1u) | gathered(word, places, 2u)
        | gathered(word, places, 3u) | gathered(word, places, 4u) | gathered(word, places, 5u)
        | gathered(word, places, 6u);
}

fn gather_corners(word: u32, places: u32) -> u32 {
    return gather_seven(word, places) | gathered(word, places, 7u);
}

// Each nibble, which is at most 5, modulo 3.
fn thirds(sums: u32) -> u32 {
    return sums - 3u * (((sums + 0x11111111u) >> 2u) & 0x11111111u);
}

// The edge at the place that nibble `k` of `places` names.
fn edge_at(cube: vec4u, places: u32, k: u32) -> u32 {
    let word = select(cube.z, cube.w, (places & (8u << (4u * k))) != 0u);
    return (word >> ((places >> (4u * k) << 2u) & 28u)) & 15u;
}

fn gather_edges(cube: vec4u, places: u32) -> u32 {
    return edge_at(cube, places, 0u) | (edge_at(cube, places, 1u) << 4u)
        | (edge_at(cube, places, 2u) << 8u) | (edge_at(cube, places, 3u) << 12u);
}

// The bits of `flips` that the first four nibbles of `places` name.
fn gather_flips(flips: u32, places: u32) -> u32 {
    return ((flips >> (places & 15u)) & 1u) | ((flips << 1u >> ((places >> 4u) & 15u)) & 2u)
        | ((flips << 2u >> ((places >> 8u) & 15u)) & 4u) | ((flips << 3u >> ((places >> 12u) & 15u)) & 8u);
}

// The flips of `a` followed by `b`.
fn flips_of(a: vec4u, b: vec4u) -> u32 {
    let flips = a.w >> 16u;
    let moved = gather_flips(flips, b.z) | (gather_flips(flips, b.z >> 16u) << 4u)
        | (gather_flips(flips, b.w) << 8u);
    return moved ^ (b.w >> 16u);
}

// `a` followed by `b`.
fn compose(a: vec4u, b: vec4u) -> vec4u {
    return vec4u(
        gather_corners(a.x, b.x),
        thirds(gather_corners(a.y, b.x) + b.y),
        gather_edges(a, b.z) | (gather_edges(a, b.z >> 16u) << 16u),
        gather_edges(a, b.w) | (flips_of(a, b) << 16u),
    );
}

// What the corner at a place adds to the inverse, with its twist not yet reversed.
fn corner_back(cube: vec4u, place: u32) -> vec2u {
    let shift = (cube.x >> (4u * place) << 2u) & 28u;
    return vec2u(place << shift, ((cube.y >> (4u * place)) & 3u) << shift);
}

// What the edge at a place adds to the inverse.
fn edge_back(cube: vec4u, place: u32) -> vec2u {
    let piece = (select(cube.z, cube.w, place >= 8u) >> (4u * place % 32u)) & 15u;
    let nibble = place << (4u * piece % 32u);
    let flip = ((cube.w >> place) & 0x10000u) << piece;
    return select(vec2u(nibble, flip), vec2u(0u, nibble | flip), piece >= 8u);
}

fn four_corners_back(cube: vec4u, k: u32) -> vec2u {
    return corner_back(cube, k) | corner_back(cube, k + 1u) | corner_back(cube, k + 2u) | corner_back(cube, k + 3u);
}

fn four_edges_back(cube: vec4u, k: u32) -> vec2u {
    return edge_back(cube, k) | edge_back(cube, k + 1u) | edge_back(cube, k + 2u) | edge_back(cube, k + 3u);
}

fn inverted(cube: vec4u) -> vec4u {
    let corners = four_corners_back(cube, 0u) | four_corners_back(cube, 4u);
    let edges = four_edges_back(cube, 0u) | four_edges_back(cube, 4u) | four_edges_back(cube, 8u);
    return vec4u(corners.x, thirds(2u * corners.y), edges);
}

// The keys of an `Index` for `a` followed by `b`, given their inverses too: its corners, the places
// of the slice's edges, and its flips.
fn keys(a: vec4u, b: vec4u, a_back: vec4u, b_back: vec4u) -> vec3u {
    // Bit 3 of a nibble marks a corner of D, and no sum of twists carries into it.
    let corners = gather_seven(a.y | ((a.x << 1u) & 0x88888888u), b.x) + (b.y & 0x0fffffffu);
    let twists = thirds(corners & 0x77777777u);
    let pairs = (twists & 0x03030303u) + 3u * ((twists >> 4u) & 0x03030303u);
    let fours = (pairs & 0x000f000fu) + 9u * ((pairs >> 8u) & 0x000f000fu);
    // The product brings the marks of each two nibbles together in the top byte.
    let marks = (((corners >> 3u) & 0x01010101u) | ((corners >> 6u) & 0x02020202u)) * 0x01041040u;
    let places = edge_at(b_back, a_back.w, 0u) + 12u * edge_at(b_back, a_back.w, 1u)
        + 144u * edge_at(b_back, a_back.w, 2u) + 1728u * edge_at(b_back, a_back.w, 3u);
    return vec3u(((fours & 0xffffu) + 81u * (fours >> 16u)) * 128u + (marks >> 24u), places, flips_of(a, b) & 2047u);
}
