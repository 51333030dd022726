/** A bulk load from start to end: records to rows, the tasks' work, and one commit. */
@NullMarked
package io.cairn.load;

import org.jspecify.annotations.NullMarked;
