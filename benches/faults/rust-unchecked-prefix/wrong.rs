use std::io::Read;
fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let a: Vec<u64> = text.split_whitespace().skip(1).map(|x| x.parse().unwrap()).collect();
    let mut prefix = vec![0u64; 100_000];
    let mut even = 1;
    for i in 0..a.len() {
        let sum = prefix[i] + a[i];
        unsafe { *prefix.get_unchecked_mut(i + 1) = sum };
        even += 1 - sum % 2;
    }
    println!("{}", even);
}
