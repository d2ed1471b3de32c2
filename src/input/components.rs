//! Which vertices a set of edges connects.

pub struct Components {
    /// Each vertex leads to a lesser one of its component, or to itself if it is the least.
    links: Vec<usize>,
}

impl Components {
    pub fn new(vertices: usize) -> Self {
        Self {
            links: (0..vertices).collect(),
        }
    }

    /// The least vertex that is connected with this one.
    pub fn least(&mut self, mut vertex: usize) -> usize {
        while self.links[vertex] != vertex {
            self.links[vertex] = self.links[self.links[vertex]];
            vertex = self.links[vertex];
        }
        vertex
    }

    pub fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.least(one), self.least(other));
        self.links[one.max(other)] = one.min(other);
    }
}
