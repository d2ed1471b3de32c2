//! Reads what the judge needs of a compiled Java class: its name, its `main`, what it refers to.

#[derive(Debug, Clone)]
pub struct Class {
    /// With slashes, as in `pkg/Main`.
    pub name: String,
    pub main: Option<Main>,
    /// Every text in its constant pool, among them the names of the classes it uses.
    pub texts: Vec<String>,
}

/// Ordered by preference.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Main {
    /// `public static void main(String[])`
    Classic,
    /// One that Java 25 can launch: not static, not public, or without parameters.
    Relaxed,
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn bytes(&mut self, count: usize) -> Option<&'a [u8]> {
        let (taken, rest) = self.0.split_at_checked(count)?;
        self.0 = rest;
        Some(taken)
    }

    fn number(&mut self, width: usize) -> Option<usize> {
        Some(
            self.bytes(width)?
                .iter()
                .fold(0, |number, &byte| number << 8 | usize::from(byte)),
        )
    }

    /// Fields and methods have one layout: flags, name, descriptor, attributes.
    fn members(&mut self) -> Option<Vec<[usize; 3]>> {
        let member = |reader: &mut Self| {
            let head = [reader.number(2)?, reader.number(2)?, reader.number(2)?];
            for _ in 0..reader.number(2)? {
                reader.bytes(2)?;
                let length = reader.number(4)?;
                reader.bytes(length)?;
            }
            Some(head)
        };
        (0..self.number(2)?).map(|_| member(self)).collect()
    }
}

impl Class {
    /// Follows chapter 4 of the JVM specification. None for anything that is not a class file.
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        const PUBLIC_STATIC: usize = 0x0009;
        let mut reader = Reader(bytes.strip_prefix(b"\xca\xfe\xba\xbe")?);
        reader.bytes(4)?;
        let count = reader.number(2)?;
        let (mut texts, mut class_names) = (vec![String::new(); count], vec![0; count]);
        let mut index = 1;
        while index < count {
            match reader.number(1)? {
                1 => {
                    let length = reader.number(2)?;
                    texts[index] = String::from_utf8_lossy(reader.bytes(length)?).into_owned();
                }
                7 => class_names[index] = reader.number(2)?,
                // A long or a double takes two places.
                5 | 6 => index += reader.bytes(8).map(|_| 1)?,
                tag => {
                    reader.bytes(match tag {
                        8 | 16 | 19 | 20 => 2,
                        15 => 3,
                        3 | 4 | 9..=12 | 17 | 18 => 4,
                        _ => return None,
                    })?;
                }
            }
            index += 1;
        }
        reader.bytes(2)?;
        let name = texts.get(*class_names.get(reader.number(2)?)?)?.clone();
        reader.bytes(2)?;
        let interfaces = reader.number(2)?;
        reader.bytes(2 * interfaces)?;
        reader.members()?;
        let mains = reader
            .members()?
            .into_iter()
            .filter_map(|[flags, name, descriptor]| {
                match (texts.get(name)?.as_str(), texts.get(descriptor)?.as_str()) {
                    ("main", "([Ljava/lang/String;)V")
                        if flags & PUBLIC_STATIC == PUBLIC_STATIC =>
                    {
                        Some(Main::Classic)
                    }
                    ("main", "([Ljava/lang/String;)V" | "()V") => Some(Main::Relaxed),
                    _ => None,
                }
            });
        let main = mains.min();
        is_class_name(&name).then_some(Self { name, main, texts })
    }

    /// Every text that could name a class, also from inside descriptors such as `([Lpkg/Fish;)V`.
    pub fn mentions(&self) -> impl Iterator<Item = &str> {
        let pieces = self.texts.iter().flat_map(|text| text.split(';'));
        let names =
            pieces.flat_map(|piece| [Some(piece), piece.split_once('L').map(|(_, name)| name)]);
        names.flatten().filter(|name| is_class_name(name))
    }
}

/// A name becomes a path and a word of a command, so it must not climb out or pass for a flag.
fn is_class_name(name: &str) -> bool {
    let is_part = |part: &str| !part.is_empty() && !part.contains(['.', ';', '[', '(', '\\', '\0']);
    name.split('/').all(is_part) && !name.starts_with(['-', '@'])
}
