//! From text to the parser's tree, within limits that bound the stack.

use std::{panic, thread};

use quintet_table::quoting::relayed;
use sqlparser::ast::{Expr, FunctionArg, FunctionArgExpr, FunctionArguments, Value};
use sqlparser::dialect::Dialect;
use sqlparser::keywords::Keyword;
use sqlparser::parser::{Parser, ParserError};
use sqlparser::tokenizer::{Token, Tokenizer, Whitespace};

use crate::nearest::{quote, suggest};
use crate::plan::limits;

/// Unoptimised, the parser takes nearly 3 MiB at the limit of nesting.
const STACK_BYTES: usize = 16 << 20;

/// Any other word is a name. So a variable may be called `time`, and no query can start.
const KEYWORDS: [Keyword; 14] = {
    use Keyword::*;
    [AND, OR, NOT, IN, IS, NULL, TRUE, FALSE, BETWEEN, CASE, WHEN, THEN, ELSE, END]
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Function {
    Ln,
    Sqrt,
    Abs,
    Floor,
    Ceil,
    Power,
    Coalesce,
    NullIf,
    Least,
    Greatest,
    DateDiff,
}

const FUNCTIONS: [(&str, Function); 13] = [
    ("ln", Function::Ln),
    ("sqrt", Function::Sqrt),
    ("abs", Function::Abs),
    ("floor", Function::Floor),
    ("ceil", Function::Ceil),
    ("power", Function::Power),
    ("coalesce", Function::Coalesce),
    ("nullif", Function::NullIf),
    ("least", Function::Least),
    ("greatest", Function::Greatest),
    ("date_diff", Function::DateDiff),
    ("datediff", Function::DateDiff),
    ("ceiling", Function::Ceil),
];

/// Names may have any letters, and dots as R's do.
#[derive(Debug)]
struct Names;

impl Dialect for Names {
    fn is_identifier_start(&self, letter: char) -> bool {
        letter.is_alphabetic() || letter == '_'
    }

    fn is_identifier_part(&self, letter: char) -> bool {
        letter.is_alphanumeric() || matches!(letter, '_' | '.')
    }
}

/// On a thread of its own, so that the caller's stack need not be large.
pub(super) fn parse(text: &str) -> Result<Expr, String> {
    let tokens = tokens(text)?;
    let parser = thread::Builder::new().stack_size(STACK_BYTES).spawn(|| tree(tokens));
    let parser = parser.map_err(|error| format!("the expression cannot be read: {error}"))?;
    parser.join().unwrap_or_else(|panic| panic::resume_unwind(panic))
}

fn tree(tokens: Vec<Token>) -> Result<Expr, String> {
    // Each level of nesting may also pass through some operators of rising precedence.
    let parser = Parser::new(&Names).with_recursion_limit(2 * limits::NESTING + 2);
    let mut parser = parser.with_tokens(tokens);
    let tree = parser.parse_expr().map_err(|error| match error {
        ParserError::RecursionLimitExceeded => too_deep(),
        ParserError::ParserError(it) | ParserError::TokenizerError(it) => not_sql(&it),
    })?;
    match parser.peek_token().token {
        Token::EOF => Ok(tree),
        other => Err(format!(
            "the expression cannot go on with {}; a name with spaces or signs goes in double quotes",
            quote(&other.to_string())
        )),
    }
}

fn tokens(text: &str) -> Result<Vec<Token>, String> {
    let mut tokens = Tokenizer::new(&Names, text).tokenize().map_err(|it| not_sql(&it.message))?;
    use Whitespace::{Newline, Space, Tab};
    tokens.retain(|it| !matches!(it, Token::Whitespace(Space | Tab | Newline)));
    if tokens.len() > limits::TOKENS {
        return Err(format!("the expression has more than {} parts", limits::TOKENS));
    }
    let mut depth = 0usize;
    for at in 0..tokens.len() {
        let (before, after) = tokens.split_at_mut(at + 1);
        match (&mut before[at], after.first()) {
            (Token::Word(word), _) if KEYWORDS.contains(&word.keyword) => {}
            (Token::Word(word), Some(Token::SingleQuotedString(_)))
                if word.keyword == Keyword::DATE => {}
            (Token::Word(word), next) => {
                word.keyword = Keyword::NoKeyword;
                if next == Some(&Token::LParen) {
                    function(&word.value)?;
                }
            }
            (Token::LParen, _) if depth == limits::NESTING => return Err(too_deep()),
            (Token::LParen, _) => depth += 1,
            (Token::RParen, _) => depth = depth.saturating_sub(1),
            (token, _) => check_sign(token)?,
        }
    }
    Ok(tokens)
}

fn check_sign(token: &Token) -> Result<(), String> {
    use Token::*;
    let hint = match token {
        Number(..) | SingleQuotedString(_) | Comma | Plus | Minus | Mul | Div => return Ok(()),
        Eq | DoubleEq | Neq | Lt | LtEq | Gt | GtEq => return Ok(()),
        Whitespace(_) => "comments go outside the quotes, after #",
        Caret => "write power(x, 2)",
        Ampersand | Overlap | Pipe | StringConcat | ExclamationMark => "write AND, OR or NOT",
        _ => "a name with spaces or signs goes in double quotes",
    };
    Err(format!("an expression has no {}; {hint}", quote(&token.to_string())))
}

fn function(name: &str) -> Result<Function, String> {
    let found = FUNCTIONS.iter().find(|it| it.0.eq_ignore_ascii_case(name));
    found.map(|it| it.1).ok_or_else(|| {
        let hint = match name.to_ascii_lowercase().as_str() {
            "log" => "did you mean \"ln\"?".into(),
            "round" => "give the variable `decimals` and `round = true`".into(),
            "cast" => "division is exact, so none is needed".into(),
            _ => suggest(name, FUNCTIONS.map(|it| it.0)),
        };
        format!("{} is no function; {hint}", quote(name))
    })
}

/// The function that is called, and its arguments.
pub(super) fn call(call: &sqlparser::ast::Function) -> Result<(Function, Vec<&Expr>), String> {
    let (FunctionArguments::List(list), FunctionArguments::None) = (&call.args, &call.parameters)
    else {
        return Err(unsupported());
    };
    let arguments = list.args.iter().map(|argument| match argument {
        FunctionArg::Unnamed(FunctionArgExpr::Expr(it)) => Ok(it),
        _ => Err(unsupported()),
    });
    Ok((function(&call.name.to_string())?, arguments.collect::<Result<_, _>>()?))
}

pub(super) fn literal(tree: &Expr) -> Option<&Value> {
    if let Expr::Value(it) = tree { Some(&it.value) } else { None }
}

pub(super) fn unsupported() -> String {
    "an expression may have only arithmetic, comparisons, AND, OR, NOT, IN, BETWEEN, IS NULL, CASE \
     and functions"
        .into()
}

fn not_sql(reason: &str) -> String {
    format!("the expression is not SQL: {}", relayed(reason))
}

fn too_deep() -> String {
    format!("the expression nests more than {} deep; derive it in steps", limits::NESTING)
}
