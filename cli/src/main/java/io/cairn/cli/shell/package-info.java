/** The statements of HBase's shell, run on the tables of a warehouse. */
@NullMarked
package io.cairn.cli.shell;

import org.jspecify.annotations.NullMarked;
