/** Keeps a table quick to read and small: compaction, splits, and vacuum. */
@NullMarked
package io.cairn.upkeep;

import org.jspecify.annotations.NullMarked;
