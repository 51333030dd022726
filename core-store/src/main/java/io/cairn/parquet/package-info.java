/** Export to Parquet, with pages built straight from column batches. */
@NullMarked
package io.cairn.parquet;

import org.jspecify.annotations.NullMarked;
