/** The commands that CALL and {@code CairnProcedures} run. */
@NullMarked
package io.cairn.spark.procedure;

import org.jspecify.annotations.NullMarked;
