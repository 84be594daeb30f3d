//! Between reports and the tables of `schema.sql`.

use rusqlite::{Connection, OptionalExtension, Result, Row, params};
use unfactor_analysis::{CodeLocation, RefactoringReport, Report, Skipped, Verdict};
use unfactor_ir::Side;

use super::{ENGINE, Record};
use crate::ObjectId;

fn hex(id: Option<ObjectId>) -> String {
    id.map(|id| id.to_string()).unwrap_or_default()
}

fn side_name(side: Side) -> &'static str {
    if side == Side::Before { "before" } else { "after" }
}

pub(super) fn insert(db: &Connection, record: &Record) -> Result<()> {
    let (commit, parent, verdicts, report) = match record {
        Record::Commit { commit, parent, verdicts, report } => (commit, parent, verdicts, report),
        Record::Step { question, answer } => {
            let insert = "INSERT OR REPLACE INTO history_steps VALUES (?, ?, ?)";
            return db.prepare_cached(insert)?.execute([question, ENGINE, answer]).map(drop);
        }
    };
    let (sha1, parent) = (commit.id.to_string(), hex(*parent));
    db.prepare_cached("DELETE FROM commits WHERE sha1 = ? AND parent = ?")?
        .execute([&sha1, &parent])?;
    let values =
        params![sha1, parent, commit.author, commit.date, commit.subject(), ENGINE, verdicts];
    let id = db
        .prepare_cached("INSERT INTO commits VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)")?
        .insert(values)?;
    for Skipped { file, reason } in &report.skipped {
        db.prepare_cached("INSERT INTO skipped VALUES (?, ?, ?)")?.execute((id, file, reason))?;
    }
    (0..).zip(&report.refactorings).try_for_each(|(at, one)| insert_refactoring(db, id, at, one))
}

fn insert_refactoring(
    db: &Connection,
    id: i64,
    number: u32,
    found: &RefactoringReport,
) -> Result<()> {
    db.prepare_cached("INSERT INTO refactorings VALUES (?, ?, ?, ?, ?, ?, ?, ?)")?.execute((
        id,
        number,
        &found.type_name,
        &found.description,
        &found.summary,
        found.verdict.map(Verdict::name),
        &found.reason,
        found.part_of.map(|whole| whole as u32),
    ))?;
    let mut insert =
        db.prepare_cached("INSERT INTO locations VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?;
    for side in Side::BOTH {
        for (position, at) in (0_u32..).zip(found.locations(side)) {
            insert.execute((
                id,
                number,
                side_name(side),
                position,
                &at.file_path,
                at.start_line,
                at.end_line,
                at.start_column,
                at.end_column,
                &at.code_element_type,
                &at.description,
                &at.code_element,
            ))?;
        }
    }
    Ok(())
}

/// This engine's report on a commit, with verdicts or without, as asked.
pub(super) fn report(
    db: &Connection,
    commit: ObjectId,
    parent: Option<ObjectId>,
    verdicts: bool,
) -> Result<Option<Report>> {
    let find =
        "SELECT id FROM commits WHERE sha1 = ? AND parent = ? AND engine = ? AND verdicts >= ?";
    let key = (commit.to_string(), hex(parent), ENGINE, verdicts);
    let found = db.prepare_cached(find)?.query_row(key, |row| row.get::<_, i64>(0));
    let Some(id) = found.optional()? else { return Ok(None) };

    let mut refactorings: Vec<_> = db
        .prepare_cached("SELECT * FROM refactorings WHERE commit_id = ? ORDER BY number")?
        .query_map([id], |row| refactoring(row, verdicts))?
        .collect::<Result<_>>()?;
    let mut locations = db.prepare_cached(
        "SELECT * FROM locations WHERE commit_id = ? ORDER BY refactoring, side, number",
    )?;
    let mut rows = locations.query([id])?;
    while let Some(row) = rows.next()? {
        let owner = refactorings.get_mut(row.get::<_, u32>(1)? as usize);
        let owner = owner.ok_or(rusqlite::Error::QueryReturnedNoRows)?;
        match row.get::<_, String>(2)? == side_name(Side::Before) {
            true => owner.left_side_locations.push(location(row)?),
            false => owner.right_side_locations.push(location(row)?),
        }
    }
    if refactorings.iter().any(|one| one.part_of >= Some(refactorings.len())) {
        return Err(rusqlite::Error::QueryReturnedNoRows);
    }
    let skipped = db
        .prepare_cached("SELECT file, reason FROM skipped WHERE commit_id = ? ORDER BY 1, 2")?
        .query_map([id], |row| Ok(Skipped { file: row.get(0)?, reason: row.get(1)? }))?
        .collect::<Result<_>>()?;
    Ok(Some(Report { refactorings, skipped, ..Report::default() }))
}

fn refactoring(row: &Row<'_>, verdicts: bool) -> Result<RefactoringReport> {
    let judged =
        |column| row.get::<_, Option<String>>(column).map(|text| text.filter(|_| verdicts));
    let verdict = judged(5)?;
    Ok(RefactoringReport {
        type_name: row.get(2)?,
        description: row.get(3)?,
        summary: row.get(4)?,
        left_side_locations: Vec::new(),
        right_side_locations: Vec::new(),
        verdict: Verdict::ALL.into_iter().find(|known| Some(known.name()) == verdict.as_deref()),
        reason: judged(6)?,
        part_of: row.get::<_, Option<u32>>(7)?.map(|whole| whole as usize),
    })
}

fn location(row: &Row<'_>) -> Result<CodeLocation> {
    Ok(CodeLocation {
        file_path: row.get(4)?,
        start_line: row.get(5)?,
        end_line: row.get(6)?,
        start_column: row.get(7)?,
        end_column: row.get(8)?,
        code_element_type: row.get(9)?,
        description: row.get(10)?,
        code_element: row.get(11)?,
    })
}

pub(super) fn step(db: &Connection, question: &str) -> Result<Option<String>> {
    db.prepare_cached("SELECT answer FROM history_steps WHERE question = ? AND engine = ?")?
        .query_row([question, ENGINE], |row| row.get(0))
        .optional()
}
