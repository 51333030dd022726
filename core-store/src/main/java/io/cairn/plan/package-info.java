/** Turns anything readable into splits, and a split into cells or column batches. */
@NullMarked
package io.cairn.plan;

import org.jspecify.annotations.NullMarked;
