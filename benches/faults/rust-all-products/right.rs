use std::io::Read;
fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let a: Vec<i32> = text.split_whitespace().skip(1).map(|x| x.parse().unwrap()).collect();
    let sum: i32 = a.iter().sum();
    let square = sum as i64 * sum as i64;
    println!("{}", square);
}
