/** What Cairn needs of a file system: positioned reads, durable files and atomic creation. */
@NullMarked
package io.cairn.fs;

import org.jspecify.annotations.NullMarked;
