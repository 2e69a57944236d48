"""The code generated from `protos/`, and the few conversions that both ends of the wire share."""
