/** Typed columns, their encodings in cells and row keys, and batches of their values. */
@NullMarked
package io.cairn.schema;

import org.jspecify.annotations.NullMarked;
