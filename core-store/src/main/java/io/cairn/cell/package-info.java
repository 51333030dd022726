/** Cells and their order, byte strings and key ranges. */
@NullMarked
package io.cairn.cell;

import org.jspecify.annotations.NullMarked;
