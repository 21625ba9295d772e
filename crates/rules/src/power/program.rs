//! An expression as a few steps, each of which fetches its own operands.

use super::expression::DEEPEST;
use super::{Facts, Operator, Reading, Term, Who};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Operand {
    Number(f64),
    Read(Who, Reading),
    Rand,
    /// What an earlier step left at this depth of the stack.
    Result(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Step {
    operands: [Operand; 2],
    operator: Operator,
    /// Where its result goes.
    depth: usize,
    /// If its result is as true as this, that is the result of so many more steps, which are skipped.
    decides: Option<(bool, usize)>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Program(Vec<Step>);

impl Program {
    /// For terms that leave one value.
    pub(super) fn new(terms: &[Term]) -> Self {
        let mut steps = Vec::<Step>::new();
        // Each waiting value, with the number of steps that there were once it was made.
        let mut stack = Vec::new();
        let mut after_last_roll = 0;
        for &term in terms {
            let mut pop = || stack.pop().expect("the terms are balanced");
            let (operands, operator) = match term {
                Term::Number(number) => {
                    stack.push((Operand::Number(number), steps.len()));
                    continue;
                }
                Term::Read(who, reading) => {
                    stack.push((Operand::Read(who, reading), steps.len()));
                    continue;
                }
                // A step of its own keeps the rolls in the order in which they are written.
                Term::Rand => {
                    after_last_roll = steps.len() + 1;
                    ([Operand::Rand, Operand::Number(1.0)], Operator::Multiply)
                }
                Term::Not => ([pop().0, Operand::Number(0.0)], Operator::Equal),
                Term::Negate => ([pop().0, Operand::Number(-1.0)], Operator::Multiply),
                Term::Operator(operator) => {
                    let ((right, _), (left, made)) = (pop(), pop());
                    let is_logical = matches!(operator, Operator::And | Operator::Or);
                    if is_logical && matches!(left, Operand::Result(_)) && after_last_roll <= made {
                        steps[made - 1].decides =
                            Some((operator == Operator::Or, steps.len() + 1 - made));
                    }
                    ([left, right], operator)
                }
            };
            steps.push(Step { operands, operator, depth: stack.len(), decides: None });
            stack.push((Operand::Result(stack.len()), steps.len()));
        }
        if let ([], [(lone, _)]) = (&steps[..], &stack[..]) {
            let operands = [*lone, Operand::Number(1.0)];
            steps.push(Step { operands, operator: Operator::Multiply, depth: 0, decides: None });
        }
        Self(steps)
    }

    pub(super) fn run(&self, facts: &mut impl Facts) -> f64 {
        let (mut results, mut value, mut next) = ([0.0; DEEPEST], 0.0, 0);
        while let Some(mut step) = self.0.get(next) {
            let left = step.operands[0].fetch(facts, &results);
            value = step.operator.apply(left, step.operands[1].fetch(facts, &results));
            while let Some((truth, skipped)) = step.decides
                && truth == (value != 0.0)
            {
                next += skipped;
                (step, value) = (&self.0[next], truth.into());
            }
            results[step.depth % DEEPEST] = value;
            next += 1;
        }
        value
    }
}

impl Operand {
    #[inline(always)]
    fn fetch(&self, facts: &mut impl Facts, results: &[f64; DEEPEST]) -> f64 {
        match *self {
            Self::Number(number) => number,
            Self::Read(who, reading) => facts.read(who, reading),
            Self::Rand => facts.rand(),
            Self::Result(depth) => results[depth % DEEPEST],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Named;
    use crate::power::{Expression, Gauge};

    /// Reads 3, and rolls 0, 0.25, 0.5 and so on.
    struct Counting(f64);

    impl Facts for Counting {
        fn read(&mut self, _: Who, _: Reading) -> f64 {
            3.0
        }

        fn rand(&mut self) -> f64 {
            self.0 += 0.25;
            self.0 - 0.25
        }
    }

    fn by_the_stack(terms: &[Term], facts: &mut Counting) -> f64 {
        let mut stack = Vec::new();
        for &term in terms {
            let value = match term {
                Term::Number(number) => number,
                Term::Read(who, reading) => facts.read(who, reading),
                Term::Rand => facts.rand(),
                Term::Not => f64::from(stack.pop() == Some(0.0)),
                Term::Negate => -stack.pop().unwrap(),
                Term::Operator(operator) => {
                    let right = stack.pop().unwrap();
                    operator.apply(stack.pop().unwrap(), right)
                }
            };
            stack.push(value);
        }
        stack[0]
    }

    #[test]
    fn every_short_expression_gives_what_a_plain_stack_gives_with_the_same_rolls() {
        let heat = Term::Read(Who::Source, Reading::Gauge(Gauge::Heat));
        let mut words = vec![Term::Number(0.0), heat, Term::Rand, Term::Not, Term::Negate];
        words.extend(["-", "&&", "||"].map(|name| Term::Operator(Operator::named(name).unwrap())));
        let mut balanced = 0;
        for length in 1..=7 {
            for code in 0..1usize << (3 * length) {
                let terms: Vec<_> = (0..length).map(|at| words[code >> (3 * at) & 7]).collect();
                if let Ok(expression) = Expression::new(terms.clone()) {
                    let (mut ours, mut plain) = (Counting(0.0), Counting(0.0));
                    let values = (expression.value(&mut ours), by_the_stack(&terms, &mut plain));
                    assert_eq!((values.0, ours.0), (values.1, plain.0), "{terms:?}");
                    balanced += 1;
                }
            }
        }
        assert!(balanced > 10_000, "{balanced}");
    }
}
