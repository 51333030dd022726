/** Options and table properties, and the tables that they define. */
@NullMarked
package io.cairn.spark.options;

import org.jspecify.annotations.NullMarked;
