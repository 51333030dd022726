/** Users' files as records: finding them, cutting them into pieces, sampling and parsing them. */
@NullMarked
package io.cairn.input;

import org.jspecify.annotations.NullMarked;
