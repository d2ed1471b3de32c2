use std::io::Read;
fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let a: Vec<usize> = text.split_whitespace().skip(1).map(|x| x.parse().unwrap()).collect();
    let (mut seen, mut pairs) = (vec![0; 101], 0i64);
    for x in a {
        pairs += seen[x];
        seen[x] += 1;
    }
    println!("{}", pairs);
}
