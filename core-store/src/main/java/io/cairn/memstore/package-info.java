/** Rows that are not in an HFile yet, in memory. */
@NullMarked
package io.cairn.memstore;

import org.jspecify.annotations.NullMarked;
