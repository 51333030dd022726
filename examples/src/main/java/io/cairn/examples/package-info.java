/** Small programs that use Cairn from plain Java, MapReduce and Spark. */
@NullMarked
package io.cairn.examples;

import org.jspecify.annotations.NullMarked;
