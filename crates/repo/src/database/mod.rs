//! The store of results. It only ever saves time: whatever goes wrong with it, analysis goes on.

mod rows;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use rusqlite::{Connection, ErrorCode, TransactionBehavior};
use unfactor_analysis::Report;

use crate::{Commit, Error, ObjectId, Result};

const FILE_NAME: &str = "unfactor.sqlite";
const FORMAT: i32 = 1;
/// "unfa", in the file's header.
const APPLICATION_ID: i32 = 0x756e_6661;
const ENGINE: &str = env!("UNFACTOR_ENGINE");
/// How long to wait for another process's transaction.
const PATIENCE: Duration = Duration::from_secs(30);
/// How much work a killed run may lose.
const BATCH_TIME: Duration = Duration::from_millis(500);

/// The default stores nothing.
#[derive(Default)]
pub struct Database {
    path: PathBuf,
    connection: Option<Connection>,
    read_only: bool,
    unsaved: Vec<Record>,
    saved_at: Option<Instant>,
    notices: Vec<String>,
}

enum Record {
    Commit { commit: Box<Commit>, parent: Option<ObjectId>, verdicts: bool, report: Report },
    Step { question: String, answer: String },
}

impl Database {
    /// Fails only if the file is of a format that we must not touch.
    pub fn open(folder: &Path) -> Result<Self> {
        let mut database = Database::default();
        database.path = folder.join(FILE_NAME);
        let _ = std::fs::create_dir_all(folder); // Opening the file reports what is wrong.
        match connect(&database.path) {
            Ok(None) => return Err(Error::ForeignDatabase(database.path.clone())),
            Ok(connection) => database.connection = connection,
            Err(error) => database.recover(&error),
        }
        Ok(database)
    }

    /// What the user should be told, since the last call.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }

    pub(crate) fn report(
        &mut self,
        commit: ObjectId,
        parent: Option<ObjectId>,
        verdicts: bool,
    ) -> Option<Report> {
        self.attempt(|connection| {
            rows::report(&*connection.transaction()?, commit, parent, verdicts)
        })?
    }

    pub(crate) fn store_report(
        &mut self,
        commit: &Commit,
        parent: Option<ObjectId>,
        verdicts: bool,
        report: &Report,
    ) {
        self.store(|| Record::Commit {
            commit: commit.clone().into(),
            parent,
            verdicts,
            report: report.clone(),
        });
    }

    pub(crate) fn step(&mut self, question: &str) -> Option<String> {
        self.attempt(|connection| rows::step(connection, question))?
    }

    pub(crate) fn store_step(&mut self, question: String, answer: impl FnOnce() -> String) {
        self.store(|| Record::Step { question, answer: answer() });
    }

    fn store(&mut self, record: impl FnOnce() -> Record) {
        if self.connection.is_some() && !self.read_only {
            self.unsaved.push(record());
            if self.saved_at.is_none_or(|saved_at| saved_at.elapsed() > BATCH_TIME) {
                self.save();
            }
        }
    }

    /// Writes what is pending, in one transaction.
    pub fn save(&mut self) {
        let records = std::mem::take(&mut self.unsaved);
        if !records.is_empty() {
            self.attempt(|connection| {
                let batch = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
                records.iter().try_for_each(|record| rows::insert(&batch, record))?;
                batch.commit()
            });
        }
        self.saved_at = Some(Instant::now());
    }

    fn attempt<T>(
        &mut self,
        work: impl FnOnce(&mut Connection) -> rusqlite::Result<T>,
    ) -> Option<T> {
        work(self.connection.as_mut()?).inspect_err(|error| self.recover(error)).ok()
    }

    fn recover(&mut self, error: &rusqlite::Error) {
        let path = self.path.display();
        let notice = if error.sqlite_error_code() == Some(ErrorCode::ReadOnly) && !self.read_only {
            self.read_only = true;
            format!("{path} is read-only, so new results are not kept")
        } else {
            self.connection = None;
            match is_damage(error).then(|| set_aside(&self.path)) {
                Some(Ok(aside)) => {
                    self.connection = connect(&self.path).ok().flatten();
                    format!("{path} is damaged ({error}); it was moved to {}", aside.display())
                }
                _ => format!("cannot use {path} ({error}), so results are not kept"),
            }
        };
        self.notices.push(notice);
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        self.save();
    }
}

/// `None` if the file is not of our format.
fn connect(path: &Path) -> rusqlite::Result<Option<Connection>> {
    let mut connection = Connection::open(path)?;
    connection.busy_timeout(PATIENCE)?;
    connection.pragma_update(None, "foreign_keys", true)?;
    if header(&connection)? == (0, 0, 0) {
        let setup = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        // Another process may have been quicker.
        if header(&setup)? == (0, 0, 0) {
            setup.execute_batch(include_str!("schema.sql"))?;
            setup.pragma_update(None, "application_id", APPLICATION_ID)?;
            setup.pragma_update(None, "user_version", FORMAT)?;
        }
        setup.commit()?;
    }
    let (application, format, _) = header(&connection)?;
    Ok(((application, format) == (APPLICATION_ID, FORMAT)).then_some(connection))
}

/// The file's application, its format, and how many tables and indices it has.
fn header(connection: &Connection) -> rusqlite::Result<(i32, i32, i64)> {
    let query = "SELECT *, (SELECT count(*) FROM sqlite_schema) \
                 FROM pragma_application_id, pragma_user_version";
    connection.query_row(query, [], |row| row.try_into())
}

/// Broken pages, or tables and values that are not as we wrote them.
fn is_damage(error: &rusqlite::Error) -> bool {
    use ErrorCode::{DatabaseCorrupt, NotADatabase, Unknown};
    matches!(error.sqlite_error_code(), None | Some(DatabaseCorrupt | NotADatabase | Unknown))
}

fn set_aside(path: &Path) -> std::io::Result<PathBuf> {
    let mut names = (1..).map(|number| path.with_extension(format!("damaged-{number}")));
    let aside = names.find(|name| !name.exists()).unwrap_or_default();
    std::fs::rename(path, &aside).map(|()| aside)
}
