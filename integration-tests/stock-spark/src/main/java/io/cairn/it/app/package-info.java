/** A user's Spark application, which knows Cairn only by its format name. */
@NullMarked
package io.cairn.it.app;

import org.jspecify.annotations.NullMarked;
