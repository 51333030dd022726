package io.cairn.it.benchmark;

import java.io.IOException;

/** The rows of a shape in one layout. */
record Sample(Shape shape, Layout layout) {
  /** A table of ten versions has a fifth of the rows. */
  private static final int ROWS_FOR_VERSIONED_ROW = 5;

  String description() {
    return layout == Layout.COMPACTED ? shape.description : layout.description;
  }

  Tsv tsv(Inputs inputs) throws IOException, InterruptedException {
    return shape.tsv(
        inputs, shape.rows(inputs) / (layout.versions > 1 ? ROWS_FOR_VERSIONED_ROW : 1));
  }
}
