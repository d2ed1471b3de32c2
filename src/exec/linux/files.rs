//! Which files a program may touch, enforced by Landlock.

use std::io;
use std::path::Path;

use landlock::{
    ABI, Access, AccessFs, BitFlags, CompatLevel, Compatible, PathBeneath, PathFd, Ruleset,
    RulesetAttr, RulesetCreated, RulesetCreatedAttr, RulesetStatus, Scope,
};

use super::protocol::Brief;

/// Programs, libraries and their data. Not all of `/usr` or `/opt`: containers often keep the
/// project there, with its answers.
const SYSTEM: &[&str] = &[
    "/bin",
    "/lib",
    "/lib32",
    "/lib64",
    "/usr/bin",
    "/usr/include",
    "/usr/lib",
    "/usr/lib32",
    "/usr/lib64",
    "/usr/libexec",
    "/usr/share",
    "/usr/local/bin",
    "/usr/local/include",
    "/usr/local/lib",
    "/usr/local/lib64",
    "/usr/local/libexec",
    "/usr/local/share",
    "/nix/store",
    // The dynamic loader and the C library.
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/etc/nsswitch.conf",
    "/etc/passwd",
    // A runtime that links OpenSSL stops if it may not read these.
    "/etc/ssl/openssl.cnf",
    "/etc/pki/tls/openssl.cnf",
    "/etc/crypto-policies",
    // Runtimes size their heaps and thread pools by these.
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/proc/stat",
    "/sys/devices/system/cpu",
    "/sys/kernel/mm/transparent_hugepage",
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
];

/// The newest ABI whose rights are handled. Later ones add nothing that seccomp leaves open.
const NEWEST_ABI: i32 = 6;

pub fn kernel_abi() -> i32 {
    const CREATE_RULESET_VERSION: libc::c_uint = 1;
    // SAFETY: with this flag the call only returns a number, and reads no memory.
    let abi = unsafe {
        libc::syscall(
            libc::SYS_landlock_create_ruleset,
            0usize,
            0usize,
            CREATE_RULESET_VERSION,
        )
    };
    abi.max(0) as i32
}

/// The paths, opened once for all the runs of a program.
pub struct FileRules {
    abi: ABI,
    grants: Vec<(PathFd, BitFlags<AccessFs>)>,
}

impl FileRules {
    /// None where the kernel has no Landlock. A path that does not exist is left out.
    pub fn open(brief: &Brief, abi: i32) -> io::Result<Option<Self>> {
        if abi < 1 {
            return Ok(None);
        }
        let abi = ABI::from(abi.min(NEWEST_ABI));
        let mut rules = Self {
            abi,
            grants: Vec::new(),
        };
        let readable = SYSTEM
            .iter()
            .map(Path::new)
            .chain(brief.readable.iter().map(Path::new));
        readable.for_each(|path| rules.grant(path, AccessFs::from_read(abi)));
        brief
            .listable
            .iter()
            .for_each(|path| rules.grant(Path::new(path), AccessFs::ReadDir.into()));
        rules.grant(Path::new("/dev/null"), AccessFs::from_all(abi));
        let special_files = AccessFs::MakeBlock | AccessFs::MakeChar | AccessFs::MakeSock;
        let scratch = PathFd::new(&brief.folder).map_err(io::Error::other)?;
        rules
            .grants
            .push((scratch, AccessFs::from_all(abi) & !special_files));
        Ok(Some(rules))
    }

    fn grant(&mut self, path: &Path, mut access: BitFlags<AccessFs>) {
        if !path.is_dir() {
            access &= AccessFs::from_file(self.abi);
        }
        if let Some(opened) = PathFd::new(path).ok().filter(|_| !access.is_empty()) {
            self.grants.push((opened, access));
        }
    }

    /// A ruleset for one process, which adds its own folder in `/proc`.
    pub fn ruleset(&self) -> io::Result<ProcessRules> {
        let build = || {
            let mut ruleset = Ruleset::default()
                .set_compatibility(CompatLevel::HardRequirement)
                .handle_access(AccessFs::from_all(self.abi))?;
            if self.abi >= ABI::V6 {
                ruleset = ruleset.scope(Scope::from_all(self.abi))?;
            }
            (self.grants.iter()).try_fold(ruleset.create()?, |ruleset, (path, access)| {
                ruleset.add_rule(PathBeneath::new(path, *access))
            })
        };
        build().map(ProcessRules).map_err(io::Error::other)
    }
}

pub struct ProcessRules(RulesetCreated);

impl ProcessRules {
    /// Binds the calling process and all that it starts. The rest of `/proc` stays shut, since
    /// it shows every user's command lines.
    pub fn enforce(self) -> io::Result<()> {
        let own = PathFd::new("/proc/self").map_err(io::Error::other)?;
        let status = (self.0.add_rule(PathBeneath::new(
            own,
            AccessFs::ReadFile | AccessFs::ReadDir,
        )))
        .and_then(RulesetCreated::restrict_self)
        .map_err(io::Error::other)?;
        match status.ruleset {
            RulesetStatus::FullyEnforced => Ok(()),
            _ => Err(io::Error::from_raw_os_error(libc::ENOTSUP)),
        }
    }
}
