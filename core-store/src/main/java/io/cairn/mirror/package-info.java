/** A table's Parquet copy: making it, choosing it for a scan, and the changes laid over it. */
@NullMarked
package io.cairn.mirror;

import org.jspecify.annotations.NullMarked;
