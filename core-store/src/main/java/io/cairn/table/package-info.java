/** A table: its descriptor, its numbered versions, and the commit that adds one. */
@NullMarked
package io.cairn.table;

import org.jspecify.annotations.NullMarked;
