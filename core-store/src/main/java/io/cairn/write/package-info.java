/**
 * Bulk writes: rows are packed once, binned by key range, sorted in the bin and written as HFiles.
 */
@NullMarked
package io.cairn.write;

import org.jspecify.annotations.NullMarked;
