//! The built-in problem: Teenage Shark (Baekjoon 19236).
