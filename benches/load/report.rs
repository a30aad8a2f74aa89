//! Markdown tables.

use std::fmt::Display;

use itertools::Itertools;

use crate::samples::{Log, Series};

pub fn heading(columns: impl IntoIterator<Item = impl Display>) {
    let columns = columns.into_iter().join(" | ");
    println!("\n| {columns} |\n|---|{}", "--:|".repeat(columns.matches('|').count()));
}

pub fn row(name: impl Display, figures: impl IntoIterator<Item = f64>) {
    println!("| {name} | {} |", figures.into_iter().map(rounded).join(" | "));
}

/// To about three figures.
pub fn rounded(figure: f64) -> String {
    let decimals = [100.0, 10.0].into_iter().filter(|&limit| figure.abs() < limit).count();
    format!("{figure:.decimals$}")
}

pub fn costs(subject: &str, log: &Log) {
    heading([subject, "Median, ms", "99th, ms", "CPU, ms", "kB"]);
    let figures = [Series::median, Series::slowest_percent, Series::cpu, Series::most_kilobytes];
    for (name, series) in log.iter() {
        row(name, figures.map(|figure| figure(series)));
    }
}

#[derive(Default)]
pub struct Targets(Vec<String>);

impl Targets {
    pub fn at_least(&mut self, what: &str, goal: f64, measured: f64) {
        self.add(what, format!("≥ {goal}"), measured, measured >= goal);
    }

    pub fn at_most(&mut self, what: &str, goal: f64, measured: f64) {
        self.add(what, format!("≤ {goal}"), measured, measured <= goal);
    }

    fn add(&mut self, what: &str, goal: String, measured: f64, is_met: bool) {
        let verdict = if is_met { "met" } else { "**missed**" };
        self.0.push(format!("| {what} | {goal} | {} | {verdict} |", rounded(measured)));
    }

    pub fn print(&self) {
        heading(["Target", "Goal", "Measured", "Verdict"]);
        println!("{}", self.0.join("\n"));
    }
}
