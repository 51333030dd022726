/** Reports on sources and files, and mappings proposed from a sample. */
@NullMarked
package io.cairn.cli.describe;

import org.jspecify.annotations.NullMarked;
