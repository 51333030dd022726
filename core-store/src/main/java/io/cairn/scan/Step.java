package io.cairn.scan;

/** Where a move has led. */
enum Step {
  /** To another cell of the same row and family. */
  CELL,
  /** To the first cell of the row's next family. */
  FAMILY,
  /** To the first cell of the next row. */
  ROW,
  END
}
