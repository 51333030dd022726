/** Small programs that read the table which {@code cairn demo} makes. */
@NullMarked
package io.cairn.examples;

import org.jspecify.annotations.NullMarked;
