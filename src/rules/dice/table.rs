//! A table that a formula can look up.

/// A row or a column serves from its own number up to the next one's. The first also serves all below it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Table {
    /// In rising order, as are the rows. Empty if each row has one cell.
    pub columns: Vec<i64>,
    pub rows: Vec<TableRow>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TableRow {
    pub from: i64,
    pub cells: Vec<i32>,
}

impl Table {
    pub fn cell(&self, row: i64, column: i64) -> i32 {
        let row = self.rows.partition_point(|it| it.from <= row).saturating_sub(1);
        let column = self.columns.partition_point(|from| *from <= column).saturating_sub(1);
        self.rows.get(row).and_then(|row| row.cells.get(column)).copied().unwrap_or(0)
    }

    /// How many numbers a lookup takes.
    pub fn dimensions(&self) -> usize {
        if self.columns.is_empty() { 1 } else { 2 }
    }
}
