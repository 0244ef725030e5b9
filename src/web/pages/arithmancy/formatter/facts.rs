//! Facts and hints, as each language's schools write them.

use crate::rules::arithmancy::{Equation, Fact, Hint, Kind, Learner, Method};
use crate::web::extract::RequestContext;
use crate::web::locale::Message;

/// The sign that stands for a kind: its operator, or its blank.
pub fn sign(ctx: &RequestContext, kind: Kind) -> String {
    match kind {
        Kind::Times => "×".to_owned(),
        Kind::Divide => ctx.t("sign-divide").to_string(),
        Kind::Missing => ctx.t("sign-missing").to_string(),
    }
}

/// The question alone: `7 × 8`, `56 ÷ 7` or `7 × ? = 56`.
pub fn asked(ctx: &RequestContext, equation: Equation) -> String {
    let (Equation { kind, a, b }, product) = (equation, equation.product());
    let sign = sign(ctx, kind);
    match kind {
        Kind::Times => format!("{a} {sign} {b}"),
        Kind::Divide => format!("{product} {sign} {a}"),
        Kind::Missing => format!("{a} × {sign} = {product}"),
    }
}

/// What is written before the answer, and after it.
pub fn around_answer(ctx: &RequestContext, equation: Equation) -> (String, String) {
    match equation.kind {
        Kind::Missing => (format!("{} × ", equation.a), format!(" = {}", equation.product())),
        _ => (format!("{} = ", asked(ctx, equation)), String::new()),
    }
}

pub fn solved(ctx: &RequestContext, equation: Equation) -> String {
    let (before, after) = around_answer(ctx, equation);
    format!("{before}{}{after}", equation.answer())
}

/// A fact within a sentence, where it must not break across lines.
pub fn fact(ctx: &RequestContext, fact: Fact) -> String {
    asked(ctx, fact.equation()).replace(' ', "\u{a0}")
}

pub fn facts(ctx: &RequestContext, all: &[Fact]) -> String {
    all.iter().map(|it| fact(ctx, *it)).collect::<Vec<_>>().join(", ")
}

/// The question in words, since a voice may skip a sign, or read `56 : 7` as a time.
pub fn spoken(ctx: &RequestContext, equation: Equation) -> Message {
    let Equation { kind, a, b } = equation;
    let message = match kind {
        Kind::Times => ctx.t("spoken-times").with("b", b),
        Kind::Divide => ctx.t("spoken-divide").with("product", equation.product()),
        Kind::Missing => ctx.t("spoken-missing").with("product", equation.product()),
    };
    message.with("a", a)
}

pub fn star_caption(ctx: &RequestContext, equation: Equation) -> Message {
    let Equation { kind, a, b } = equation;
    let message = match kind {
        Kind::Times => ctx.t("star-grid").with("b", b),
        Kind::Divide => ctx.t("star-grid-divide").with("product", equation.product()),
        Kind::Missing => ctx.t("star-grid-missing").with("product", equation.product()),
    };
    message.with("a", a)
}

/// A hint as two lines: where to start, and what to do from there.
pub fn hint_for(
    ctx: &RequestContext,
    learner: &Learner,
    equation: Equation,
) -> Option<[String; 2]> {
    let hint = learner.progress.hint(equation)?;
    let Hint { method, groups, each } = hint;
    let step = match method {
        Method::CountTens => ctx.t("method-tens").count(groups),
        Method::AddTwice => ctx.t("method-twice"),
        Method::Double => ctx.t("method-double"),
        Method::OneMore => ctx.t("method-one-more"),
        Method::OneLess => ctx.t("method-one-less"),
        Method::Halve => ctx.t("method-halve"),
        Method::TwoMore => ctx.t("method-two-more"),
        Method::CountOn => ctx.t("method-count-on"),
        Method::CountBack => ctx.t("method-count-back"),
    };
    let start = match (method, equation.kind) {
        (Method::CountTens, _) => "10, 20, 30…".to_owned(),
        (Method::AddTwice, _) => format!("{each} + {each}"),
        (_, Kind::Times) => format!("{groups} × {each} = {}", hint.product()),
        _ => format!("{each} × {groups} = {}", hint.product()),
    };
    let step = step.with("each", each).with("product", equation.product());
    Some([start, step.to_string()])
}
