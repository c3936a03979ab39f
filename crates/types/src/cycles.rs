//! Groups the modules that require each other, directly or not.

/// For each vertex, a number that it shares with exactly those it is in a cycle with.
///
/// This is Tarjan's algorithm, with its own stack because a chain of requires can be very long.
pub fn groups(edges: &[&[usize]]) -> Vec<usize> {
    const UNSET: usize = usize::MAX;
    let mut group = vec![UNSET; edges.len()];
    let mut order = vec![UNSET; edges.len()];
    let mut lowest = vec![UNSET; edges.len()];
    let mut visited = 0;
    let mut ungrouped = Vec::new();

    for root in 0..edges.len() {
        if order[root] != UNSET {
            continue;
        }
        let mut path = vec![(root, edges[root].iter())];
        while let Some((vertex, rest)) = path.last_mut() {
            let vertex = *vertex;
            if order[vertex] == UNSET {
                (order[vertex], lowest[vertex]) = (visited, visited);
                visited += 1;
                ungrouped.push(vertex);
            }
            if let Some(&next) = rest.next() {
                if order[next] == UNSET {
                    path.push((next, edges[next].iter()));
                } else if group[next] == UNSET {
                    lowest[vertex] = lowest[vertex].min(order[next]);
                }
                continue;
            }

            path.pop();
            if let Some((caller, _)) = path.last() {
                lowest[*caller] = lowest[*caller].min(lowest[vertex]);
            }
            if lowest[vertex] == order[vertex] {
                while let Some(member) = ungrouped.pop_if(|last| order[*last] >= order[vertex]) {
                    group[member] = vertex;
                }
            }
        }
    }
    group
}
