/** The bundled Spark. No other package of the command line loads a Spark class. */
@NullMarked
package io.cairn.cli.sql;

import org.jspecify.annotations.NullMarked;
