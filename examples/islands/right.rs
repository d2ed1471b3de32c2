//! Sinks each island with a flood fill.

fn main() {
    let lines = std::io::stdin().lines().skip(1);
    let mut map: Vec<Vec<u8>> = lines.map(|line| line.unwrap().into_bytes()).collect();
    let mut islands = 0;
    for row in 0..map.len() {
        for column in 0..map[row].len() {
            islands += u32::from(map[row][column] == b'#');
            let mut pending = vec![(row, column)];
            while let Some((r, c)) = pending.pop() {
                if map.get(r).and_then(|cells| cells.get(c)) == Some(&b'#') {
                    map[r][c] = b'.';
                    pending.extend([(r + 1, c), (r, c + 1)]);
                    pending.extend([(r.wrapping_sub(1), c), (r, c.wrapping_sub(1))]);
                }
            }
        }
    }
    println!("{islands}");
}
