/** The {@code cairn} command and its subcommands. */
@NullMarked
package io.cairn.cli;

import org.jspecify.annotations.NullMarked;
