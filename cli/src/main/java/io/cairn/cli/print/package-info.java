/** Rows, cells and reports as text. */
@NullMarked
package io.cairn.cli.print;

import org.jspecify.annotations.NullMarked;
