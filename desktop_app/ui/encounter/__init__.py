"""The fight window."""
