use std::io::Read;
fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let a: Vec<u32> = text.split_whitespace().skip(1).map(|x| x.parse().unwrap()).collect();
    let mut buckets = vec![Vec::new(); 1 << 16];
    let mut distinct = 0;
    for x in a {
        let mixed = x * 2654435761;
        let bucket = &mut buckets[(mixed >> 16) as usize];
        if !bucket.contains(&x) {
            bucket.push(x);
            distinct += 1;
        }
    }
    println!("{}", distinct);
}
