/** The part of Ruby in which HBase's shell statements are written, and HBase's filter language. */
@NullMarked
package io.cairn.cli.shell.syntax;

import org.jspecify.annotations.NullMarked;
