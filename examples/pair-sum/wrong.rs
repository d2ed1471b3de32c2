//! Wrong: an element is stored before its partner is looked up, so it can pair with itself.

use std::collections::HashMap;

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i64> = input.split_whitespace().flat_map(str::parse).collect();
    let (x, elements) = (numbers[1], &numbers[2..]);
    let mut positions = HashMap::new();
    for (position, &element) in (1..).zip(elements) {
        positions.insert(element, position);
        if let Some(partner) = positions.get(&(x - element)) {
            return println!("{partner} {position}");
        }
    }
    println!("-1");
}
