/** The write-ahead log: its records, its segments, and what a version says of them. */
@NullMarked
package io.cairn.log;

import org.jspecify.annotations.NullMarked;
