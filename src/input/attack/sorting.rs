//! An order on which the dual-pivot quicksort of Java 7 to 13 takes quadratic time.

/// Shorter parts are sorted by insertion.
const SHORTEST_PARTITIONED: usize = 47;

/// Follows the sort, and gives the values that it is about to sample the least that are left.
/// Each partition then splits off only four, and moves only five.
pub fn dual_pivot(count: usize, largest: i64) -> Option<Vec<i64>> {
    if largest < count as i64 {
        return None;
    }
    // Where the value at each place of the array stood at first.
    let mut origins: Vec<usize> = (0..count).collect();
    let mut values = vec![0; count];
    let (mut left, right) = (0, count - 1);
    while count - left >= SHORTEST_PARTITIONED {
        let length = count - left;
        let (seventh, middle) = ((length >> 3) + (length >> 6) + 1, left.midpoint(right));
        let samples = [
            middle - 2 * seventh,
            middle - seventh,
            middle,
            middle + seventh,
        ];
        for (rank, sample) in samples.into_iter().enumerate() {
            values[origins[sample]] = (left + rank + 1) as i64;
        }
        let [first, second, third, fourth] = samples;
        origins[second] = origins[left];
        origins[fourth] = origins[right];
        origins[third] = origins[left + 1];
        origins[first] = origins[left + 2];
        origins[right] = origins[left + 3];
        left += 4;
    }
    for (place, &origin) in origins.iter().enumerate().skip(left) {
        values[origin] = place as i64 + 1;
    }
    Some(values)
}
