//! Finding the secret.
