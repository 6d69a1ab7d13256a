//! The disk and memory keep the same contract, and the disk loses nothing.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use zeddy_disk::{Disk, Threads};
use zeddy_host::{Files, MemoryFiles, Task};

/// Runs a check on each form, with the path of a name in an empty folder.
fn on_both(check: impl Fn(&dyn Files, &dyn Fn(&str) -> PathBuf)) {
    let (folder, config) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let disk = Disk::new(Some(config.path().to_owned()));
    check(&disk, &|name| folder.path().join(name));
    check(&MemoryFiles::default(), &|name| PathBuf::from(name));
}

fn text(files: &dyn Files, path: &Path) -> String {
    String::from_utf8(files.read(path, 100).unwrap()).unwrap()
}

fn kind<T>(outcome: io::Result<T>) -> Option<ErrorKind> {
    outcome.err().map(|error| error.kind())
}

#[test]
fn files_are_written_in_each_of_the_three_ways() {
    on_both(|files, path| {
        assert_eq!(files.write_new(&path("a.p"), b"1").unwrap(), path("a.p"));
        assert_eq!(files.write_new(&path("a.p"), b"2").unwrap(), path("a-2.p"));
        files.write(&path("a.p"), b"3").unwrap();
        assert_eq!(files.write_with_backup(&path("a.p"), b"3").unwrap(), None);
        let first = files.write_with_backup(&path("a.p"), b"4").unwrap();
        assert_eq!(first.unwrap().displaced, None);
        let second = files.write_with_backup(&path("a.p"), b"5").unwrap();
        let second = second.unwrap();
        assert_eq!(second.path, path("a.p.bak"));
        let held = [path("a.p"), second.path, second.displaced.unwrap().path];
        assert_eq!(held.map(|it| text(files, &it)), ["5", "4", "3"]);
    });
}

#[test]
fn a_failed_write_leaves_the_old_file_and_no_other() {
    on_both(|files, path| {
        files.write(&path("a.p"), b"old").unwrap();
        let failing = |file: &mut dyn io::Write| {
            file.write_all(b"half")?;
            Err(ErrorKind::StorageFull.into())
        };
        assert!(files.replace(&path("a.p"), &failing).is_err());
        assert!(files.replace_with_backup(&path("a.p"), &failing).is_err());
        assert!(files.create(&|_| path("b.p"), &failing).is_err());
        assert_eq!(text(files, &path("a.p")), "old");
        assert_eq!(files.list(&path("")).unwrap(), [path("a.p")]);
    });
}

#[test]
fn folders_are_made_listed_and_moved_with_what_they_hold() {
    on_both(|files, path| {
        let write = || files.write(&path("a/b/c.p"), b"abc");
        assert_eq!(kind(write()), Some(ErrorKind::NotFound));
        files.make_folders(&path("a/b")).unwrap();
        write().unwrap();
        let again = files.make_folder(&path("a"));
        assert_eq!(kind(again), Some(ErrorKind::AlreadyExists));
        assert!(files.make_folders(&path("a/b/c.p/d")).is_err());

        files.rename(&path("a"), &path("z")).unwrap();
        assert!(!files.exists(&path("a")) && files.is_folder(&path("z/b")));
        assert_eq!(files.list(&path("z")).unwrap(), [path("z/b")]);
        let real = ["z/b/c.p", "z/./b/../b/c.p"].map(|it| files.real_path(&path(it)).unwrap());
        assert_eq!(real[0], real[1]);
        files.remove(&path("z/b/c.p")).unwrap();
        assert!(files.list(&path("z/b")).unwrap().is_empty());
    });
}

#[test]
fn a_file_is_changed_in_place_and_read_within_a_limit() {
    on_both(|files, path| {
        let file = path("a.dat");
        let missing = files.write_at(&file, None, b"x");
        assert_eq!(kind(missing), Some(ErrorKind::NotFound));
        files.write(&file, b"abc").unwrap();
        files.write_at(&file, Some(1), b"B").unwrap();
        files.write_at(&file, None, b"d").unwrap();
        files.write_at(&file, Some(5), b"f").unwrap();
        assert_eq!(text(files, &file), "aBcd\0f");
        assert_eq!(files.read_start(&file, 2).unwrap(), b"aB");
        let refusal = files.read(&file, 5).unwrap_err();
        assert!(refusal.to_string().starts_with("too large"));
    });
}

#[test]
fn a_mounted_folder_reads_the_disk_and_never_changes_it() {
    let folder = tempfile::tempdir().unwrap();
    let (real, mounted) = (folder.path().join("a.p"), Path::new("/mounted"));
    fs::write(&real, "real").unwrap();
    let files: &dyn Files = &MemoryFiles::mounted(mounted, Arc::new(Disk::default()));
    assert_eq!(text(files, &real), "real");
    assert!(files.write(&real, b"new").is_err() && files.remove(&real).is_err());
    files.write(&mounted.join("b.p"), b"new").unwrap();
    assert_eq!(files.list(mounted).unwrap(), [mounted.join("b.p")]);
    assert_eq!(fs::read(&real).unwrap(), b"real");
    assert!(!mounted.exists());
}

#[test]
fn a_backup_that_has_nowhere_to_go_stops_the_write() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    for name in ["a.p", "a.p.bak"] {
        fs::write(path(name), name).unwrap();
    }
    let refusal = |config: Option<PathBuf>| {
        let files: &dyn Files = &Disk::new(config);
        let written = files.write_with_backup(&path("a.p"), b"new");
        assert_eq!(fs::read(path("a.p")).unwrap(), b"a.p");
        written.unwrap_err().to_string()
    };
    assert!(refusal(None).contains("no configuration folder"));
    assert!(refusal(Some(path("a.p"))).contains("it cannot go to"));
    assert_eq!(fs::read(path("a.p.bak")).unwrap(), b"a.p.bak");

    let backup = fs::File::options().write(true).open(path("a.p.bak"));
    backup.unwrap().set_len(501 << 20).unwrap();
    assert!(refusal(Some(path(""))).contains("500 MB at most"));
}

#[test]
fn a_task_gets_on_by_itself_on_another_thread() {
    let (sender, started) = std::sync::mpsc::channel();
    let task = Task::start(&Threads, move || sender.send(std::thread::current().id()));
    assert_ne!(started.recv().unwrap(), std::thread::current().id());
    assert_eq!(task.finish(), Ok(Ok(())));
}
