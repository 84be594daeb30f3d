//! Generated programs lose a statement from their branches, and an interpreter checks what folds.

use crate::{Random, change, report};

/// A Java expression of type `int`.
#[derive(Clone)]
enum Value {
    Number(i32),
    Parameter(usize),
    Field,
    Local,
    Call,
}

#[derive(Clone)]
enum Statement {
    Put(Value),
    SetField(Value),
    SetLocal(Value),
    If(Value, [Vec<Statement>; 2]),
    Return,
}

impl Value {
    fn random(random: &mut Random) -> Value {
        match random.below(8) {
            0 => Value::Number(random.below(2) as i32),
            1..5 => Value::Parameter(random.below(2)),
            5 => Value::Field,
            6 => Value::Local,
            _ => Value::Call,
        }
    }

    fn source(&self) -> String {
        match self {
            Value::Number(number) => number.to_string(),
            Value::Parameter(at) => format!("p{at}"),
            Value::Field => "field".to_owned(),
            Value::Local => "local".to_owned(),
            Value::Call => "next()".to_owned(),
        }
    }
}

impl Statement {
    fn random(random: &mut Random) -> Statement {
        match random.below(4) {
            0 | 1 => Statement::Put(Value::random(random)),
            2 => Statement::SetField(Value::random(random)),
            _ => Statement::SetLocal(Value::random(random)),
        }
    }
}

fn source(statements: &[Statement]) -> String {
    let line = |statement: &Statement| match statement {
        Statement::Put(value) => format!("put({});\n", value.source()),
        Statement::SetField(value) => format!("field = {};\n", value.source()),
        Statement::SetLocal(value) => format!("local = {};\n", value.source()),
        Statement::If(test, [then, otherwise]) => {
            let (test, then, otherwise) = (test.source(), source(then), source(otherwise));
            format!("if ({test} > 0) {{\n{then}}} else {{\n{otherwise}}}\n")
        }
        Statement::Return => "return;\n".to_owned(),
    };
    statements.iter().map(line).collect()
}

/// Branches that all end up running `shared` among other code, and the same without it.
fn branching(shared: &[Statement], depth: usize, random: &mut Random) -> [Vec<Statement>; 2] {
    let maybe = |random: &mut Random| (random.below(4) == 0).then(|| Statement::random(random));
    let (above, below) = (maybe(random), maybe(random));
    let middle = if depth == 0 {
        [shared.to_vec(), Vec::new()]
    } else {
        let [then, otherwise] = [0, random.below(depth)].map(|it| branching(shared, it, random));
        let test = Value::random(random);
        [0, 1].map(|at| {
            vec![Statement::If(test.clone(), [&then, &otherwise].map(|it| it[at].clone()))]
        })
    };
    let end = (depth == 0 && random.below(10) == 0).then_some(Statement::Return);
    middle.map(|middle| above.iter().chain(&middle).chain(&below).chain(&end).cloned().collect())
}

/// A program, and the same with its shared code put above or below the branches, rightly or not.
fn generate(random: &mut Random) -> [Vec<Statement>; 2] {
    let shared: Vec<_> = (0..=random.below(2)).map(|_| Statement::random(random)).collect();
    let [before, rest] = branching(&shared, 2, random);
    let after = if random.below(2) == 0 { [shared, rest] } else { [rest, shared] }.concat();
    [before, after].map(|statements| [statements, vec![Statement::Put(Value::Local)]].concat())
}

/// Each call is noted, and changes the field.
#[derive(Default)]
struct Machine {
    parameters: [i32; 2],
    field: i32,
    local: i32,
    calls: Vec<[i32; 2]>,
}

impl Machine {
    fn call(&mut self, argument: i32) -> i32 {
        self.calls.push([argument, self.field]);
        self.field = i32::from(self.field == 0);
        self.field
    }

    fn value(&mut self, value: &Value) -> i32 {
        match value {
            Value::Number(number) => *number,
            Value::Parameter(at) => self.parameters[*at],
            Value::Field => self.field,
            Value::Local => self.local,
            Value::Call => self.call(-1),
        }
    }

    /// `None` once it has returned.
    fn run(&mut self, statements: &[Statement]) -> Option<()> {
        for statement in statements {
            match statement {
                Statement::Put(value) => {
                    let argument = self.value(value);
                    self.call(argument);
                }
                Statement::SetField(value) => self.field = self.value(value),
                Statement::SetLocal(value) => self.local = self.value(value),
                Statement::If(test, branches) => {
                    let fails = self.value(test) <= 0;
                    self.run(&branches[usize::from(fails)])?;
                }
                Statement::Return => return None,
            }
        }
        Some(())
    }
}

/// The calls and the last value of the field, for each of several inputs.
fn behaviour(statements: &[Statement]) -> Vec<(Vec<[i32; 2]>, i32)> {
    let run = |bits: i32| {
        let (parameters, field) = ([2 * (bits & 1), 3 * (bits >> 1 & 1)], 4 * (bits >> 2));
        let mut machine = Machine { parameters, field, ..Machine::default() };
        machine.run(statements);
        (machine.calls, machine.field)
    };
    (0..8).map(run).collect()
}

#[test]
fn a_generated_consolidation_folds_only_if_it_runs_alike() {
    const SEEDS: u64 = 600;
    let mut folded = 0;
    for seed in 0..SEEDS {
        let [before, after] = generate(&mut Random(seed));
        let [old, new] = [&before, &after].map(|statements| {
            let head = "int field; abstract int next(); abstract void put(int n);";
            let body = source(statements);
            format!(
                "abstract class A {{ {head}\nvoid f(int p0, int p1) {{ int local = 0;\n{body}}} }}"
            )
        });
        if !report(&change("A.java", &old, &new)).diff.has_edits() {
            assert!(behaviour(&before) == behaviour(&after), "{old}\n\n{new}");
            folded += 1;
        }
    }
    assert!(folded > SEEDS / 20, "only {folded} fold");
}
