/** The embedded store: single-row reads and writes on an open table. */
@NullMarked
package io.cairn.store;

import org.jspecify.annotations.NullMarked;
